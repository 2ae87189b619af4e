import type { Sqlite } from "../../../store/sqlite.ts";
import { findInFeeds, isPhraseInFeeds } from "./in-feeds.ts";
import { listedSpellings } from "./listed.ts";
import { type Nickname, spellingKey, wordsOf } from "./nickname.ts";

const MAX_NICKNAME_CHARS = 80;

/**
 * The vulnerability that a text names as a whole, whatever its case, accents, spaces and punctuation. The data file
 * is asked first, because it knows a chain's every CVE, and then the mirror, if there is one.
 */
export function findNickname(db: Sqlite | undefined, text: string): Nickname | undefined {
  if (text.length > MAX_NICKNAME_CHARS) return undefined;
  const listed = listedSpellings().get(spellingKey(text));
  if (!listed) return db && findInFeeds(db, text);

  const { nickname, spelling } = listed;
  const words = wordsOf(text);
  const addedBreaks = words.length - wordsOf(spelling).length;
  // Nobody means the plain words by "copyfail", but "proxy token" has them when records use it as a phrase.
  if (addedBreaks < 0) return { ...nickname, isOrdinaryWord: false };
  if (addedBreaks > 0 && db && isPhraseInFeeds(db, words)) return { ...nickname, isOrdinaryWord: true };
  return nickname;
}
