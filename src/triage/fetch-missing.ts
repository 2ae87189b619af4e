import { withDeadline } from "../core/deadline.ts";
import { SECOND_MS } from "../core/limits.ts";
import { Failure } from "../core/problem.ts";
import { absentSource, type Source } from "../core/source.ts";
import type { Cves } from "../research/cve/cves.ts";
import type { Cve } from "../research/cve/schema.ts";
import { messages } from "./messages.ts";

/** NVD allows five requests in 30 seconds without a key. With more missing than that, it is the mirror that needs a sync. */
const MAX_FETCHED = 5;
const FETCH_DEADLINE_MS = 20 * SECOND_MS;

interface Fetched {
  /** Null where the sources say that there is no such CVE. An id whose answer is not known is left out. */
  records: Map<string, Cve | null>;
  failure?: Source;
}

/** Asks the sources for a few CVEs that are newer than the mirror. Only their ids leave the machine. */
export async function fetchMissing(
  ids: readonly string[],
  lookup: Cves["lookup"],
  signal: AbortSignal,
): Promise<Fetched> {
  const fetched: Fetched = { records: new Map() };
  if (ids.length > MAX_FETCHED) return fetched;
  const deadline = {
    ms: FETCH_DEADLINE_MS,
    signal,
    message: messages.fetch_timed_out({ seconds: FETCH_DEADLINE_MS / SECOND_MS }),
  };
  await Promise.all(
    ids.map(async (id) => {
      try {
        fetched.records.set(id, await withDeadline(deadline, (inner) => lookup(id, inner)));
      } catch (error) {
        if (signal.aborted || !(error instanceof Failure)) throw error;
        if (error.code === "not_found") fetched.records.set(id, null);
        else if (error.rule !== "offline") fetched.failure = absentSource("nvd", "failed", error.explanation);
      }
    }),
  );
  return fetched;
}
