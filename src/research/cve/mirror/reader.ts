import { SECOND_MS } from "../../../core/limits.ts";
import type { Epss } from "../../../core/score.ts";
import { mirrorReader, type Sqlite } from "../../../store/sqlite.ts";
import type { CveFacts, KevEntry } from "../schema.ts";
import { decodeFacts, MIRROR_FORMAT, type StoredFacts } from "./format.ts";
import { type CveSources, describeMissingYears, type MirrorState, readState, sourcesOf } from "./state.ts";

export interface Exploitation {
  epss: Epss | null;
  kev: KevEntry | null;
}

/** The mirror at one moment. */
export interface MirrorView {
  /** Undefined before the first sync. */
  db: Sqlite | undefined;
  sources: CveSources;
  facts(key: number | undefined): CveFacts | undefined;
  exploitation(key: number | undefined): Exploitation;
}

export interface MirrorReader {
  /** Runs `work` on one snapshot, so that a sync cannot commit between reading a source's state and its rows. */
  read<T>(work: (view: MirrorView) => T): T;
  close(): void;
}

const NOTHING: Exploitation = { epss: null, kev: null };
/** Sources turn stale with time alone, so they are worked out again this often even when nothing was written. */
const SOURCES_KEPT_MS = SECOND_MS;

export function openMirrorReader(path: string, staleAfterMs: number): MirrorReader {
  const file = mirrorReader(path, MIRROR_FORMAT);
  let last: { view: MirrorView; version: number | undefined; until: number } | undefined;

  function currentView(db: Sqlite): MirrorView {
    const version = db.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
    if (!last || last.version !== version || Date.now() > last.until) {
      last = { view: viewOf(db, readState(db), staleAfterMs), version, until: Date.now() + SOURCES_KEPT_MS };
    }
    return last.view;
  }

  return {
    read(work) {
      const db = file.get();
      if (!db)
        return work({ db, sources: sourcesOf({}, staleAfterMs), facts: () => undefined, exploitation: () => NOTHING });
      db.run("BEGIN");
      try {
        return work(currentView(db));
      } finally {
        db.run("END");
      }
    },
    close: file.close,
  };
}

function viewOf(db: Sqlite, state: MirrorState, staleAfterMs: number): MirrorView {
  return {
    db,
    sources: sourcesOf(state, staleAfterMs, describeMissingYears(state)),
    facts(key) {
      const row = db.get<{ facts: StoredFacts }>("SELECT facts FROM record WHERE key = ?", key ?? null);
      return row && decodeFacts(row.facts);
    },
    exploitation(key) {
      const row = db.get<{ score: number | null; percentile: number; entry: string | null }>(
        `SELECT score, percentile, entry FROM (SELECT ? AS key) LEFT JOIN epss USING (key) LEFT JOIN kev USING (key)`,
        key ?? null,
      );
      if (!row) return NOTHING;
      return {
        epss:
          row.score === null ? null : { score: row.score, percentile: row.percentile, date: state.epss?.date ?? "" },
        kev: row.entry === null ? null : JSON.parse(row.entry),
      };
    },
  };
}
