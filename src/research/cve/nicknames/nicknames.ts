import type { Sqlite } from "../../../store/sqlite.ts";
import { listedSpellings } from "./listed.ts";
import { type Nickname, spellingKey } from "./nickname.ts";

const MAX_NICKNAME_CHARS = 80;

/** The vulnerability that a text names as a whole, whatever its case, accents, spaces and punctuation. */
export function findNickname(_db: Sqlite | undefined, text: string): Nickname | undefined {
  if (text.length > MAX_NICKNAME_CHARS) return undefined;
  return listedSpellings().get(spellingKey(text))?.nickname;
}
