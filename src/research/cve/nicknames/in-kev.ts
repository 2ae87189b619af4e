import type { Sqlite } from "../../../store/sqlite.ts";
import { idOf } from "../id.ts";
import type { KevEntry } from "../schema.ts";
import { NAMING_WORDS, namesGivenIn } from "./given-names.ts";
import { type Naming, spellingKey } from "./nickname.ts";

/** The text index lacks most of KEV's words. KEV is small, so it is read once, and again after a sync has written. */
const readByMirror = new WeakMap<Sqlite, { version: number | undefined; namings: Naming[] }>();

/** The KEV entries that call themselves by a name, which is given as its `spellingKey`. */
export function namingsInKev(db: Sqlite, key: string): Naming[] {
  const version = db.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
  let read = readByMirror.get(db);
  if (!read || read.version !== version) {
    read = { version, namings: readNamings(db) };
    readByMirror.set(db, read);
  }
  return read.namings.filter(({ name }) => spellingKey(name) === key);
}

function readNamings(db: Sqlite): Naming[] {
  return db
    .all<{ key: number; entry: string }>("SELECT key, entry FROM kev ORDER BY key")
    .filter(({ entry }) => NAMING_WORDS.test(entry))
    .flatMap(({ key, entry }) => {
      const { name: title, description = "", notes = "" }: KevEntry = JSON.parse(entry);
      return [title, description, notes].flatMap(namesGivenIn).map((name) => ({ id: idOf(key), name }));
    });
}
