import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS, HOUR_MS } from "../../../core/limits.ts";
import { worded } from "../../../core/message.ts";
import { unavailable } from "../../../core/problem.ts";
import { retrying } from "../../../net/retry.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import type { NvdApi } from "../live/nvd-api.ts";
import { readState, writeState } from "../mirror/state.ts";
import { MirrorWriter } from "../mirror/writer.ts";
import type { Outcome, SyncJob } from "./job.ts";
import { messages } from "./messages.ts";
import { putItems } from "./nvd-feeds.ts";

export interface ChangesSource {
  api: NvdApi;
  /** Between two requests, to stay within NVD's rate limit. */
  pauseMs: number;
  retryWaitsMs: readonly number[];
}

/** NVD refuses a window of more than 120 days. */
const WINDOW_MS = 119 * DAY_MS;
/** Records have been seen to appear in a window only after it had passed. */
const OVERLAP_MS = 2 * HOUR_MS;
/** Half of NVD's maximum: a page is parsed whole, and large ones often time out. */
const PAGE_RECORDS = 1000;

/** Asks NVD's API for all that changed since `since`, however long ago that is. */
export async function syncNvdChanges(job: SyncJob, db: Sqlite, source: ChangesSource, since: string): Promise<Outcome> {
  const now = Date.now();
  const counts = { records: 0, skipped: 0 };
  let pauseMs = 0;
  for (let start = Math.min(Date.parse(since), now) - OVERLAP_MS; start < now; start += WINDOW_MS) {
    const end = Math.min(start + WINDOW_MS, now);
    const window = {
      lastModStartDate: nvdTime(start),
      lastModEndDate: nvdTime(end),
      resultsPerPage: String(PAGE_RECORDS),
    };
    let fewest = Number.POSITIVE_INFINITY;
    for (let index = 0, total = 1; index < total; ) {
      await sleep(pauseMs, undefined, { signal: job.signal });
      pauseMs = source.pauseMs;
      const query = { ...window, startIndex: String(index) };
      const page = await retrying(source.retryWaitsMs, job.signal, () => source.api.page(query, job.signal));
      total = page.total;
      // A record that changes again leaves the window, and moves those after it onto pages that were already read.
      const gone = index === 0 ? 0 : Math.max(0, fewest - total);
      fewest = Math.min(fewest, total);
      if (page.items.length === 0 && index < total)
        throw unavailable(messages.changes_cut_short({ received: index, total }));
      db.transaction(() => {
        const writer = new MirrorWriter(db);
        putItems(writer, page.items, counts);
        writer.finish();
      });
      index = gone > 0 ? Math.max(0, Math.min(index - gone, total - 1)) : index + page.items.length;
      job.report({ type: "progress", ...worded("label", messages.fetching_changes()), done: index, total });
    }
    // Only now, with every page of the window stored: pages are not in order of change.
    const { nvd } = readState(db);
    const fetchedAt = end === now || !nvd ? new Date().toISOString() : nvd.fetched_at;
    writeState(db, "nvd", { ...nvd, fetched_at: fetchedAt, complete_up_to: new Date(end).toISOString() });
  }
  return { status: counts.records > 0 ? "loaded" : "unchanged", ...counts };
}

function nvdTime(time: number): string {
  return new Date(time).toISOString().replace("Z", "+00:00");
}
