import type { Sqlite } from "../../../store/sqlite.ts";
import { nicknamesIn } from "../nicknames/in-prose.ts";
import type { Nickname } from "../nicknames/nickname.ts";
import { findNickname } from "../nicknames/nicknames.ts";
import { type ProductQuestion, readProduct, type Unrecognised } from "./product-question.ts";
import { subjectOf, textOf, wordsIn } from "./words.ts";

/** What a search text may be, besides words to look for. */
export interface Reading {
  nickname?: Nickname;
  product?: ProductQuestion;
  unrecognised?: Unrecognised;
}

/** Quotes that follow "=" or "version" are a banner's own. */
const QUOTED_PHRASE = /(?:^|(?<!version)\s)["“][^"”]+["”]/i;
const KIND_OF_FLAW = /\b(?:attacks?|ataques?|worm|servers?|servidor)\b/gi;

export function readText(db: Sqlite | undefined, text: string, vendor: string | undefined): Reading {
  if (QUOTED_PHRASE.test(text) && !text.includes('="')) return {};
  const subject = textOf(subjectOf(wordsIn(text.replace(KIND_OF_FLAW, ""))));
  const whole = findNickname(db, text) ?? (subject === text ? undefined : findNickname(db, subject));
  if (whole) return { nickname: whole };
  const [nickname] = nicknamesIn(text);
  const read = readProduct(db, text, vendor);
  return read && "product" in read ? { nickname, product: read } : { nickname, unrecognised: read };
}
