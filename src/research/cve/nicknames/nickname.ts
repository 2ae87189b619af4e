import { folded } from "../../../core/text.ts";

export interface Nickname {
  /** As it is usually written. */
  name: string;
  /** Every CVE that goes by the name, the main one first. */
  ids: string[];
  /** What was typed may just as well be a plain word or a product, as "ghost" is: do not assume the vulnerability. */
  isOrdinaryWord: boolean;
}

/** Letters and digits alone, so that "Citrix-Bleed" meets "citrixbleed". */
export function spellingKey(text: string): string {
  return wordsOf(text).join("");
}

export function wordsOf(text: string): string[] {
  return folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}
