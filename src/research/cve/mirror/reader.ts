import { SECOND_MS } from "../../../core/limits.ts";
import type { Message } from "../../../core/message.ts";
import type { Epss } from "../../../core/score.ts";
import { mirrorReader, type Sqlite } from "../../../store/sqlite.ts";
import { idOf } from "../id.ts";
import { factsFromKev } from "../kev-only.ts";
import type { CveFacts, KevEntry } from "../schema.ts";
import { decodeFacts, MIRROR_FORMAT, type StoredFacts } from "./format.ts";
import { type CveSources, describeUnfinished, readState, sourcesOf } from "./state.ts";

export interface Exploitation {
  epss: Epss | null;
  kev: KevEntry | null;
}

/** The mirror at one moment. */
export interface MirrorView {
  /** Undefined before the first sync. */
  db: Sqlite | undefined;
  sources: CveSources;
  /** Why finding nothing proves nothing yet: NVD's first load has not finished. It also says what to do. */
  unfinished: Message | undefined;
  /** With `isKevOnly`, the mirror lacks NVD's record, and the facts are the few that the KEV entry gives. */
  record(key: number | undefined): (Exploitation & { facts: CveFacts; isKevOnly: boolean }) | undefined;
  /** Also of a CVE that has no record. */
  exploitation(key: number | undefined): Exploitation;
}

export interface MirrorReader {
  /**
   * Take one for each answer. Its sources are read before any row, so a sync that commits in between can make them
   * understate what is loaded, but never overstate it.
   */
  view(): MirrorView;
  close(): void;
}

interface ExploitationRow {
  score: number | null;
  percentile: number;
  entry: string | null;
}

/** Sources turn stale with time alone, so they are worked out again this often even when nothing was written. */
const SOURCES_KEPT_MS = SECOND_MS;
/** Asking whether a sync has written costs half as much as reading a record, so a burst of requests asks once. */
const CHECK_EVERY_MS = 1;
const JOINS = "LEFT JOIN epss USING (key) LEFT JOIN kev USING (key)";
const SELECT_RECORD = `SELECT facts, score, percentile, entry FROM record ${JOINS} WHERE key = ?`;
const SELECT_EXPLOITATION = `SELECT score, percentile, entry FROM (SELECT ? AS key) ${JOINS}`;

export function openMirrorReader(path: string, staleAfterMs: number): MirrorReader {
  const file = mirrorReader(path, MIRROR_FORMAT);
  let last: { view: MirrorView; version: number | undefined; madeAt: number; checkedAt: number } | undefined;
  return {
    view() {
      const now = performance.now();
      if (last && now - last.checkedAt < CHECK_EVERY_MS) return last.view;
      const db = file.get();
      const version = db?.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
      if (!last || last.version !== version || now - last.madeAt > SOURCES_KEPT_MS) {
        last = { view: viewOf(db, staleAfterMs), version, madeAt: now, checkedAt: now };
      }
      last.checkedAt = now;
      return last.view;
    },
    close: file.close,
  };
}

function viewOf(db: Sqlite | undefined, staleAfterMs: number): MirrorView {
  const state = db ? readState(db) : {};
  const exploitationOf = (row: ExploitationRow | undefined): Exploitation => ({
    epss:
      row && row.score !== null ? { score: row.score, percentile: row.percentile, date: state.epss?.date ?? "" } : null,
    kev: row?.entry ? JSON.parse(row.entry) : null,
  });
  const exploitation: MirrorView["exploitation"] = (key) => exploitationOf(db?.get(SELECT_EXPLOITATION, key ?? null));
  return {
    db,
    sources: sourcesOf(state, staleAfterMs),
    unfinished: describeUnfinished(state),
    record(key) {
      const row = db?.get<ExploitationRow & { facts: StoredFacts }>(SELECT_RECORD, key ?? null);
      if (row) return { ...exploitationOf(row), facts: decodeFacts(row.facts), isKevOnly: false };
      const { epss, kev } = exploitation(key);
      return kev && key !== undefined ? { epss, kev, facts: factsFromKev(idOf(key), kev), isKevOnly: true } : undefined;
    },
    exploitation,
  };
}
