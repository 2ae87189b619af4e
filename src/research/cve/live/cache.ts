import { DAY_MS } from "../../../core/limits.ts";
import { isWithin } from "../../../core/source.ts";
import { openMirror, type Sqlite } from "../../../store/sqlite.ts";

export interface Cached<T> {
  value: T;
  fetchedAt: string;
}

/** What requests fetched from the sources. It is apart from the mirror, so that a request never waits for a sync. */
export interface LiveCache {
  /** The kept value while it is fresh, else a new one; if fetching that fails, the old one. An outage is never kept. */
  fetch<T>(name: string, freshMs: (value: T) => number, load: () => Promise<T>): Promise<Cached<T>>;
  close(): void;
}

const CACHE_FORMAT = [
  `CREATE TABLE cache (name TEXT PRIMARY KEY, value TEXT NOT NULL, fetched_at TEXT NOT NULL);
   CREATE INDEX cache_age ON cache (fetched_at);`,
  // The KEV catalogue is kept with its date.
  "UPDATE cache SET value = json_object('released', '', 'entries', json(value)) WHERE name = 'kev'",
];
const FORGET_AFTER_MS = 365 * DAY_MS;

export function liveCache(path: string): LiveCache {
  let db: Sqlite | undefined;
  const loading = new Map<string, Promise<unknown>>();

  return {
    async fetch<T>(name: string, freshMs: (value: T) => number, load: () => Promise<T>): Promise<Cached<T>> {
      db ??= openMirror(path, CACHE_FORMAT);
      // Callers that arrive together take turns, so that all but the first find the value kept.
      while (loading.has(name)) await loading.get(name)?.catch(() => {});
      const row = db.get<{ value: string; fetched_at: string }>(
        "SELECT value, fetched_at FROM cache WHERE name = ?",
        name,
      );
      const kept: Cached<T> | undefined = row && { value: JSON.parse(row.value), fetchedAt: row.fetched_at };
      if (kept && isWithin(kept.fetchedAt, freshMs(kept.value))) return kept;
      try {
        const pending = load();
        loading.set(name, pending);
        const fresh = { value: await pending, fetchedAt: new Date().toISOString() };
        db.run("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", name, JSON.stringify(fresh.value), fresh.fetchedAt);
        db.run("DELETE FROM cache WHERE fetched_at < ?", new Date(Date.now() - FORGET_AFTER_MS).toISOString());
        return fresh;
      } catch (error) {
        // An old "there is none" is no answer during an outage.
        if (kept && kept.value !== null) return kept;
        throw error;
      } finally {
        loading.delete(name);
      }
    },
    close: () => db?.close(),
  };
}
