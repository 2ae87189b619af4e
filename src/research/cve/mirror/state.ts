import { joined, type Message, worded } from "../../../core/message.ts";
import { absentSource, loadedSource, type Source } from "../../../core/source.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { messages } from "../messages.ts";

/** What a mirror holds. Each entry is written in the transaction that loads the data it describes. */
export interface MirrorState {
  nvd?: {
    fetched_at: string;
    /** Every change that NVD made before this time is in the mirror. It moves only after a run with no failure. */
    complete_up_to?: string;
    /** When the year files were last compared with their checksums. */
    reconciled_at?: string;
  };
  /** The checksum of each feed file loaded, by its name: "2024", "modified", ... */
  nvd_files?: Record<string, string>;
  epss?: { fetched_at: string; date: string; model: string; sha256?: string };
  kev?: { fetched_at: string; released: string };
}

export function readState(db: Sqlite): MirrorState {
  const rows = db.all<{ name: string; value: string }>("SELECT name, value FROM state");
  return Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)]));
}

export function writeState<Name extends keyof MirrorState>(db: Sqlite, name: Name, value: MirrorState[Name]): void {
  db.run("INSERT OR REPLACE INTO state VALUES (?, ?)", name, JSON.stringify(value));
}

export type CveSources = Record<"nvd" | "epss" | "kev", Source>;

const FIRST_FEED_YEAR = 2002;

/** The names of NVD's year files, newest first. The first year's file also holds the ids from before it. */
export function feedYears(now = new Date()): string[] {
  const last = now.getUTCFullYear();
  return Array.from({ length: last - FIRST_FEED_YEAR + 1 }, (_, index) => String(last - index));
}

export function describeMissingYears({ nvd_files: loaded = {} }: MirrorState): Message | undefined {
  const runs: [first: number, last: number][] = [];
  for (const year of feedYears()
    .reverse()
    .filter((name) => !(name in loaded))
    .map(Number)) {
    const run = runs.at(-1);
    if (run?.[1] === year - 1) run[1] = year;
    else runs.push([year, year]);
  }
  if (runs.length === 0) return undefined;
  return messages.years_missing({
    years: runs.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)),
  });
}

export function sourcesOf(state: MirrorState, staleAfterMs: number): CveSources {
  const { nvd, epss, kev } = state;
  const describe = (name: string, fetchedAt: string | undefined, asOf: string | undefined): Source => {
    if (fetchedAt === undefined) return absentSource(name, "missing", messages.never_loaded());
    const source = loadedSource(name, fetchedAt, staleAfterMs);
    if (asOf) source.as_of = asOf;
    const details = [
      source.status === "stale" ? messages.out_of_date() : undefined,
      name === "nvd" ? describeMissingYears(state) : undefined,
    ].filter((detail) => detail !== undefined);
    return details.length > 0 ? { ...source, ...worded("detail", joined(...details)) } : source;
  };
  return {
    nvd: describe("nvd", nvd?.fetched_at, nvd?.complete_up_to),
    epss: describe("epss", epss?.fetched_at, epss?.date),
    kev: describe("kev", kev?.fetched_at, kev?.released),
  };
}
