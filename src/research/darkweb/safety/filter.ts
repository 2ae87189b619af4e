import { type Failure, refused } from "../../../core/problem.ts";
import { folded } from "../../../core/text.ts";
import { messages } from "../messages.ts";
import { MINOR_AGE, MINOR_WORD, NAMED_OUTRIGHT, NEARBY_SEXUAL_WORD, ORDINARY_PHRASES, SEXUAL_WORD } from "./terms.ts";

/** Whether a query or an entry is about child sexual abuse material. */
export type SafetyFilter = (text: string) => boolean;

const NEARBY_WORDS = 2;

/** `termFile` is the operator's: a word or phrase a line, and "#" for comments. It can only add to the built-in terms. */
export function safetyFilter(termFile = ""): SafetyFilter {
  const added = termFile.split("\n").map((line) => wordsOf(line.replace(/#.*/, "")).join(" "));
  const phrases = [...NAMED_OUTRIGHT, ...added.filter(Boolean)];
  return (text) => {
    const words = wordsOf(text);
    const spaced = ` ${words.join(" ")} `;
    const isNamed = (phrase: string): boolean =>
      spaced.includes(` ${phrase} `) || words.includes(phrase.replaceAll(" ", ""));
    return phrases.some(isNamed) || pairsMinorWithSex(spaced.replace(MINOR_AGE, " minor"));
  };
}

/** It never repeats the text, so that no log or transcript gets it from here. */
export function safetyRefusal(by: "vigia" | "ahmia"): Failure {
  return refused("safety_filter", messages.unsafe_query({ by }));
}

function pairsMinorWithSex(spaced: string): boolean {
  const words = ORDINARY_PHRASES.reduce((rest, phrase) => rest.replaceAll(` ${phrase} `, " - "), spaced).split(" ");
  const isMinor = (word: string): boolean => MINOR_WORD.test(word);
  if (!words.some(isMinor)) return false;
  const isNearMinor = (at: number): boolean =>
    words.slice(Math.max(0, at - NEARBY_WORDS), at + NEARBY_WORDS + 1).some(isMinor);
  return words.some((word, at) => SEXUAL_WORD.test(word) || (NEARBY_SEXUAL_WORD.test(word) && isNearMinor(at)));
}

function wordsOf(text: string): string[] {
  return (
    folded(text)
      .replace(/\p{Cf}/gu, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}
