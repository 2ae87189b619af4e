import { keyOf, parseCveId } from "../id.ts";
import { isAskingWord, wordsIn } from "./words.ts";

export const ID_IN_TEXT = /\bcve[\s\p{Pd}_]*\d{4}[\s\p{Pd}_]+\d{4,}/giu;

/** The ids of a text that asks for nothing else: "CVE-2021-44228", or "what is CVE-2021-44228?". */
export function idsAskedFor(text: string): string[] {
  const whole = /^\W*cve/i.test(text) ? parseCveId(text) : undefined;
  const ids = whole ? [whole] : idsIn(text);
  const isAlone =
    whole !== undefined ||
    (ids.length > 0 && !text.includes('"') && wordsIn(text.replace(ID_IN_TEXT, " ")).every(isAskingWord));
  return isAlone ? [...new Set(ids)].filter((id) => keyOf(id) !== undefined) : [];
}

export function idsIn(text: string): string[] {
  return (text.match(ID_IN_TEXT) ?? []).flatMap((typed) => parseCveId(typed) ?? []);
}

export function keysOf(ids: readonly string[]): number[] {
  return ids.flatMap((id) => keyOf(id) ?? []);
}
