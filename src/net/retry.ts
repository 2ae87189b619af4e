import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "../core/limits.ts";
import type { Message } from "../core/message.ts";
import { Failure, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import type { Reply } from "./reply.ts";

/** The waits before the second, third and fourth try of a download. */
export const RETRY_WAITS_MS: readonly number[] = [1 * SECOND_MS, 3 * SECOND_MS, 9 * SECOND_MS];

const MAX_RETRY_AFTER_MS = 60 * SECOND_MS;

/** Tries again after each failure that may pass by itself: a broken connection, throttling, a server's error. */
export async function retrying<T>(
  waitsMs: readonly number[],
  signal: AbortSignal,
  attempt: () => Promise<T>,
): Promise<T> {
  for (const waitMs of waitsMs) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Failure) || (error.rule !== "unreachable" && error.rule !== "upstream_busy")) throw error;
      const askedMs = Math.min((error.retryAfterSeconds ?? 0) * SECOND_MS, MAX_RETRY_AFTER_MS);
      await sleep(Math.max(waitMs, askedMs), undefined, { signal });
    }
  }
  return attempt();
}

/** Discards a reply whose status was not the one hoped for, and words it. `retrying` knows which may pass. */
export function statusFailure(service: string | Message, reply: Reply): Failure {
  reply.discard();
  const isBusy = reply.status >= 500 || [408, 429].includes(reply.status);
  return unavailable(messages.http_status({ service, status: reply.status }), {
    rule: isBusy ? "upstream_busy" : "upstream_error",
    retryAfterSeconds: retryAfterSeconds(reply),
  });
}

/** The header holds seconds or a date. Undefined where it asks for no wait. */
export function retryAfterSeconds(reply: Reply): number | undefined {
  const value = reply.header("retry-after") ?? "";
  const seconds = Number.isNaN(Number(value)) ? (Date.parse(value) - Date.now()) / SECOND_MS : Number(value);
  return seconds > 0 && Number.isFinite(seconds) ? Math.ceil(seconds) : undefined;
}
