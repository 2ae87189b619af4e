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
const FEARED = /\b(?:vulnerable (?:to|al?)|affected by|exposed to|afectad[oa]s? por) (?:the )?([^?.]+)/i;
const KIND_OF_FLAW = /\b(?:attacks?|ataques?|worm|servers?|servidor)\b/gi;

export function readText(db: Sqlite | undefined, text: string, vendor: string | undefined): Reading {
  if (QUOTED_PHRASE.test(text) && !text.includes('="')) return {};
  const subject = textOf(subjectOf(wordsIn(text.replace(KIND_OF_FLAW, ""))));
  const whole = findNickname(db, text) ?? (subject === text ? undefined : findNickname(db, subject));
  if (whole) return { nickname: whole };
  // Here even a name that is an ordinary word, as GHOST is, means the flaw.
  const [, feared] = FEARED.exec(text) ?? [];
  const nickname = nicknamesIn(text)[0] ?? (feared === undefined ? undefined : findNickname(db, feared));
  const read = readProduct(db, text, vendor);
  return read && "product" in read ? { nickname, product: read } : { nickname, unrecognised: read };
}
