import { folded } from "../../../core/text.ts";

export interface Nickname {
  /** As it is usually written. */
  name: string;
  /** Every CVE that goes by the name, the main one first. */
  ids: string[];
  /** What was typed may just as well be a plain word or a product, as "ghost" is: do not assume the vulnerability. */
  isOrdinaryWord: boolean;
}

/** A name that a feed gives to one CVE. */
export interface Naming {
  id: string;
  name: string;
}

/** Letters and digits alone, so that "Citrix-Bleed" meets "citrixbleed". */
export function spellingKey(text: string): string {
  // Prose is keyed a word at a time, and for most words folding is needless and slow.
  return /^[a-zA-Z\d]*$/.test(text) ? text.toLowerCase() : wordsOf(text).join("");
}

export function wordsOf(text: string): string[] {
  return folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}
