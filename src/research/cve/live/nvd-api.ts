import { isRecord } from "../../../core/input.ts";
import { MIB, SECOND_MS } from "../../../core/limits.ts";
import { unavailable } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import { retryAfterSeconds, statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";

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
        const reason = excerpt(reply.header("message") ?? "no reason given", 200);
        throw unavailable(`NVD refused the request (${reason}). Check NVD_API_KEY and VIGIA_NVD_API_URL.`);
      }
      if (THROTTLED_STATUSES.includes(reply.status)) {
        reply.discard();
        const remedy = apiKey ? "Try again shortly" : "Set NVD_API_KEY to raise the limit";
        throw unavailable(`NVD is limiting requests (HTTP ${reply.status}). ${remedy}.`, {
          rule: "upstream_busy",
          retryAfterSeconds: retryAfterSeconds(reply) ?? RATE_WINDOW_SECONDS,
        });
      }
      if (!reply.ok) throw statusFailure("NVD", reply);
      const body = await reply.json(MAX_PAGE_BYTES);
      if (!isRecord(body) || !Array.isArray(body.vulnerabilities))
        throw unavailable("NVD's reply has no list of CVEs.");
      const items: unknown[] = body.vulnerabilities;
      return { items, total: typeof body.totalResults === "number" ? body.totalResults : items.length };
    },
  };
}
