import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "../core/limits.ts";
import { toProblem } from "../core/problem.ts";

export const DATABASE_UNAVAILABLE = "database_unavailable";
export const BLOBS_UNAVAILABLE = "blobs_unavailable";

/** Long enough for a restart or a failover of the database. */
const PATIENCE_MS = 20 * SECOND_MS;
const RETRY_MS = SECOND_MS / 2;

/**
 * For a write that records something which has already happened, such as an answer or its cost: it waits out a short
 * outage of the database. `write` must be safe to repeat, because a commit can succeed unheard.
 */
export async function outlastingOutage<T>(write: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (toProblem(error).rule !== DATABASE_UNAVAILABLE || performance.now() > giveUpAt) throw error;
      await sleep(RETRY_MS);
    }
  }
}
