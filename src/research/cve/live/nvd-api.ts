import { isRecord } from "../../../core/input.ts";
import { MIB, SECOND_MS } from "../../../core/limits.ts";
import { unavailable } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import { retryAfterSeconds, statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { messages } from "../messages.ts";

export interface NvdApi {
  page(query: Record<string, string>, signal: AbortSignal): Promise<{ items: unknown[]; total: number }>;
}

const MAX_PAGE_BYTES = 128 * MIB;
const IDLE_MS = 90 * SECOND_MS;
const THROTTLED_STATUSES = [403, 429];
/** NVD counts requests over this long, so an earlier try would be refused too. Its Retry-After may say 0. */
const RATE_WINDOW_SECONDS = 30;

export function nvdApi(site: Upstream, apiKey: string | undefined): NvdApi {
  return {
    async page(query, signal) {
      const reply = await site.request("", {
        query,
        headers: { apiKey, "accept-encoding": "gzip" },
        idleMs: IDLE_MS,
        signal,
      });
      if (reply.status === 404) {
        // Never "no such CVE": that is a 200 with an empty list.
        reply.discard();
        const reason = reply.header("message");
        throw unavailable(messages.nvd_refused({ cause: reason === undefined ? null : excerpt(reason, 200) }));
      }
      if (THROTTLED_STATUSES.includes(reply.status)) {
        reply.discard();
        throw unavailable(messages.nvd_throttled({ status: reply.status, has_key: Boolean(apiKey) }), {
          rule: "upstream_busy",
          retryAfterSeconds: retryAfterSeconds(reply) ?? RATE_WINDOW_SECONDS,
        });
      }
      if (!reply.ok) throw statusFailure("NVD", reply);
      const body = await reply.json(MAX_PAGE_BYTES);
      if (!isRecord(body) || !Array.isArray(body.vulnerabilities)) throw unavailable(messages.nvd_reply_without_list());
      const items: unknown[] = body.vulnerabilities;
      return { items, total: typeof body.totalResults === "number" ? body.totalResults : items.length };
    },
  };
}
