import { invalidInput } from "../../../core/problem.ts";
import { messages } from "./messages.ts";

/** Each term is one more list for SQLite to walk, and that work cannot be interrupted. */
const MAX_WORDS = 24;

const STOP_WORDS = new Set(
  "a an and any are as at be by can cve cves for from has have in is it of on or that the this to was what when which with".split(
    " ",
  ),
);

/** The phrases that a text asks for, each as its words. Punctuation separates words and has no other meaning. */
export function phrasesOf(text: string): string[][] {
  const phrases = tellingPhrases(text);
  if (phrases.length === 0) throw invalidInput(messages.no_words());
  if (!fitsWordLimit(text)) throw invalidInput(messages.too_many_words({ limit: MAX_WORDS }));
  return phrases;
}

export function fitsWordLimit(text: string): boolean {
  return tellingPhrases(text).flat().length <= MAX_WORDS;
}

function tellingPhrases(text: string): string[][] {
  const typed = [...text.normalize("NFKC").matchAll(/["“]([^"”]+)["”]|\S+/g)];
  const phrases = typed
    .map(([whole, quoted]) => (quoted ?? whole).toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [])
    .filter((words) => words.length > 0);
  const telling = phrases.filter((words) => !STOP_WORDS.has(words.join(" ")));
  return telling.length > 0 ? telling : phrases;
}

/** Every phrase is quoted, so nothing that was typed is FTS5 syntax. */
export function matchExpression(phrases: readonly string[][]): string {
  return phrases.map((words) => `"${words.join(" ")}"`).join(" ");
}
