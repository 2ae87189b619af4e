import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { messageIn, worded } from "../../../core/message.ts";
import { isWithin } from "../../../core/source.ts";
import type { SyncEvent } from "../../../core/sync.ts";
import { openMirror, type Sqlite } from "../../../store/sqlite.ts";
import { withSyncLock } from "../../../store/sync-lock.ts";
import { MIRROR_FORMAT } from "../mirror/format.ts";
import { describeMissingYears, filesToReadAgain, readState } from "../mirror/state.ts";
import { syncEpss } from "./epss.ts";
import { runStep, type SyncJob } from "./job.ts";
import { syncKev } from "./kev.ts";
import { messages } from "./messages.ts";
import { type ChangesSource, syncNvdChanges } from "./nvd-changes.ts";
import { announce, MODIFIED_REACH_MS, syncNvdFiles } from "./nvd-feeds.ts";
import { type NvdPlan, planNvdFiles } from "./nvd-plan.ts";

export interface CveSync extends SyncJob {
  mirrorPath: string;
  /** NVD's API, unless this run may not use it. */
  changes: ChangesSource | undefined;
  /** Feeds that VIGIA_OFFLINE puts out of reach, and that are passed over as long as something else can be synced. */
  unreachable: ReadonlySet<keyof SyncJob["feeds"]>;
}

const CACHE_KIB = 32_000;

export async function syncCves(job: CveSync): Promise<void> {
  if (job.downloadTo !== undefined) {
    await mkdir(job.downloadTo, { recursive: true });
    await syncFeeds(job, undefined, await planOf(job), job.downloadTo);
    return;
  }
  await withSyncLock(job.mirrorPath, async () => {
    const db = openMirror(job.mirrorPath, MIRROR_FORMAT);
    try {
      db.exec(`PRAGMA cache_size = -${CACHE_KIB}`);
      await syncMirror(job, db);
    } finally {
      db.close();
    }
  });
}

/**
 * Day to day, NVD's API gives what changed. The year files are read the first time, and compared by checksum once a
 * week, because the API's windows miss some changes. They also stand in whenever the API fails.
 */
async function syncMirror(job: CveSync, db: Sqlite): Promise<void> {
  const state = readState(db);
  const isReconciled = isWithin(state.nvd?.reconciled_at, MODIFIED_REACH_MS);
  // Only a copy has `recent`, so waiting for it to be read again would never end.
  const isReadAsToday = filesToReadAgain(state).every((name) => name === "recent");
  const readsFiles = !job.changes || !isReconciled || !isReadAsToday || describeMissingYears(state) !== undefined;
  await syncFeeds(job, db, readsFiles ? await planOf(job) : undefined, dirname(job.mirrorPath));

  const { changes } = job;
  const since = readState(db).nvd?.complete_up_to;
  if (changes && since) {
    const hasFallback = !job.unreachable.has("nvd");
    const report = hasFallback ? (event: SyncEvent): void => job.report(failureAsNotice(event)) : job.report;
    const succeeded = await runStep({ ...job, report }, "nvd", "changes", () =>
      syncNvdChanges(job, db, changes, since),
    );
    if (!succeeded && hasFallback && !readsFiles) await syncNvdFiles(job, await planNvdFiles(job), db);
  }

  if ((db.get<{ changed: number }>("SELECT total_changes() AS changed")?.changed ?? 0) > MANY_ROWS) {
    job.report({ type: "progress", ...worded("label", messages.tidying_index()), done: 0, total: null });
    db.exec("INSERT INTO text (text) VALUES ('optimize')");
  }
  db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

/** Searches slow down as the index splits into segments, but merging them rewrites it all. */
const MANY_ROWS = 20_000;

async function planOf(job: CveSync): Promise<NvdPlan | undefined> {
  return job.unreachable.has("nvd") ? undefined : planNvdFiles(job);
}

/** KEV and EPSS come first: they are small, matter most, and decide where each record goes in the search index. */
async function syncFeeds(
  job: CveSync,
  db: Sqlite | undefined,
  plan: NvdPlan | undefined,
  folder: string,
): Promise<void> {
  if (plan) await announce(job, plan, db, folder);
  if (!job.unreachable.has("kev")) await runStep(job, "kev", "catalogue", () => syncKev(job, db));
  if (!job.unreachable.has("epss")) await runStep(job, "epss", "scores", () => syncEpss(job, db));
  if (plan) await syncNvdFiles(job, plan, db);
}

function failureAsNotice(event: SyncEvent): SyncEvent {
  if (event.type !== "step" || event.step.status !== "failed") return event;
  return { type: "notice", ...worded("message", messages.api_failed({ cause: messageIn(event.step, "message") })) };
}
