import type { Sqlite } from "../../../store/sqlite.ts";
import { idOf } from "../id.ts";
import { decodeFacts, KEY_OF_TEXT_ROW, type StoredFacts } from "../mirror/format.ts";
import { couldBeGivenName, MAX_NAME_WORDS, namesGivenIn, refersTo } from "./given-names.ts";
import { namingsInKev } from "./in-kev.ts";
import { type Nickname, spellingKey, wordsOf } from "./nickname.ts";

/** Words that more CVEs than this use are a product or a common term, whatever one record calls itself. */
const MAX_CVES_WITH_NICKNAME = 40;
const MIN_FIRST_WORD_CHARS = 3;

/** A name that NVD's descriptions or KEV's entries give. Only the few records that contain its words are read. */
export function findInFeeds(db: Sqlite, text: string): Nickname | undefined {
  const key = spellingKey(text);
  const phrases = waysToWrite(wordsOf(text));
  if (phrases.length === 0) return undefined;
  const matches = keysContaining(db, phrases);
  const isCommon = matches.length > MAX_CVES_WITH_NICKNAME;
  const records = isCommon ? [] : matches.map((match) => ({ id: idOf(match), description: descriptionOf(db, match) }));
  const inRecords = records.flatMap(({ id, description }) => namesGivenIn(description).map((name) => ({ id, name })));
  const namings = [...inRecords.filter(({ name }) => spellingKey(name) === key), ...namingsInKev(db, key)];

  const name = namings[0]?.name;
  if (name === undefined) return undefined;
  const ids = [...new Set(namings.map(({ id }) => id))];
  const hasOtherUse = records.some(({ id, description }) => !ids.includes(id) && !refersTo(description, name));
  return { name, ids, isOrdinaryWord: isCommon || hasOtherUse };
}

export function isPhraseInFeeds(db: Sqlite, words: readonly string[]): boolean {
  return keysContaining(db, [words.join(" ")]).length > 0;
}

/** In the order of the index, which puts the likeliest to be exploited first. */
function keysContaining(db: Sqlite, phrases: readonly string[]): number[] {
  return db
    .all<{ key: number }>(
      `SELECT ${KEY_OF_TEXT_ROW} AS key FROM text WHERE text MATCH ? LIMIT ${MAX_CVES_WITH_NICKNAME + 1}`,
      phrases.map((phrase) => `"${phrase}"`).join(" OR "),
    )
    .map(({ key }) => key);
}

/** The index has "JetLeak" as one word and "Deja-Doom" as two, and people type either of them both ways. */
function waysToWrite(words: readonly string[]): string[] {
  if (words.length > MAX_NAME_WORDS) return [];
  if (words.length > 1) return [words.join(" "), words.join("")].filter(couldBeGivenName);
  const letters = [...words.join("")];
  const pairs = letters.map((_, cut) => `${letters.slice(0, cut).join("")} ${letters.slice(cut).join("")}`);
  return [...words, ...pairs.slice(MIN_FIRST_WORD_CHARS)].filter(couldBeGivenName);
}

/** Empty for a KEV entry that has no record. */
function descriptionOf(db: Sqlite, key: number): string {
  const row = db.get<{ facts: StoredFacts }>("SELECT facts FROM record WHERE key = ?", key);
  return row ? decodeFacts(row.facts).description : "";
}
