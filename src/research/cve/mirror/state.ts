import { joined, type Message } from "../../../core/message.ts";
import { absentSource, loadedSource, type Source } from "../../../core/source.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { messages } from "../messages.ts";
import { QUIET_MS } from "./feeds.ts";
import { NVD_READING } from "./format.ts";

/** What a mirror holds. Each entry is written in the transaction that loads the data it describes. */
export interface MirrorState {
  nvd?: {
    fetched_at: string;
    /** Every change that NVD made before this time is in the mirror. It moves only after a run with no failure. */
    complete_up_to?: string;
    /** When the year files were last compared with their checksums. */
    reconciled_at?: string;
    /** When the newest record changed. It dates a copy that came without its `.meta` files. */
    newest_record?: string;
  };
  /** The checksum of each feed file loaded, by its name: "2024", "modified", ... */
  nvd_files?: Record<string, string>;
  /** The `NVD_READING` under which each of those was loaded. The first reading left no entry. */
  nvd_readings?: Record<string, number>;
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

/** The loaded files that this release would read into other facts. */
export function filesToReadAgain({ nvd_files = {}, nvd_readings = {} }: MirrorState): string[] {
  return Object.keys(nvd_files).filter((name) => nvd_readings[name] !== NVD_READING);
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

/** Years are missing because no load of NVD's files has run to its end, and not because a copy had only some. */
export function describeUnfinished(state: MirrorState): Message | undefined {
  const isUnfinished = state.nvd && !state.nvd.reconciled_at && describeMissingYears(state);
  return isUnfinished ? messages.first_sync_unfinished() : undefined;
}

export function sourcesOf(state: MirrorState, staleAfterMs: number): CveSources {
  const { nvd, epss, kev } = state;
  const describe = (name: keyof CveSources, fetchedAt?: string, asOf?: string, caveat?: Message): Source =>
    fetchedAt === undefined
      ? absentSource(name, "missing", messages.never_loaded())
      : loadedSource(name, fetchedAt, staleAfterMs, {
          data: { asOf, quietMs: QUIET_MS[name] },
          outOfDate: messages.out_of_date(),
          caveat,
        });
  const gaps = [describeMissingYears(state), describeUnfinished(state)].filter((gap) => gap !== undefined);
  const nvdDate = nvd?.complete_up_to ?? nvd?.newest_record;
  return {
    nvd: describe("nvd", nvd?.fetched_at, nvdDate, gaps.length > 0 ? joined(...gaps) : undefined),
    epss: describe("epss", epss?.fetched_at, epss?.date),
    kev: describe("kev", kev?.fetched_at, kev?.released),
  };
}
