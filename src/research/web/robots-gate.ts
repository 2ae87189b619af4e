import { LRUCache } from "lru-cache";
import { HOUR_MS, MINUTE_MS } from "../../core/limits.ts";
import { refused } from "../../core/problem.ts";
import type { Pages } from "../../net/pages.ts";
import { readStart } from "../../net/reply-start.ts";
import { messages } from "./messages.ts";
import { followRedirects } from "./redirects.ts";
import { parseRobots, type RobotsRule, robotsAllow } from "./robots.ts";

/** A site's rules, or the status with which it failed to give them. */
type Policy = { rules: RobotsRule[]; size: number } | { failedWith: number };

const MAX_ROBOTS_BYTES = 512 * 1024;
const KEEP_MS = HOUR_MS;
const KEEP_FAILURE_MS = MINUTE_MS;
const MAX_KEPT_BYTES = 8_000_000;
const ENTRY_BYTES = 1000;

/** Gives a check that throws unless the site's robots.txt lets this product read the URL. */
export function robotsGate(pages: Pages): (url: URL, signal: AbortSignal) => Promise<void> {
  const policies = new LRUCache<string, Policy>({
    ttl: KEEP_MS,
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: (policy) => ENTRY_BYTES + ("size" in policy ? policy.size : 0),
  });

  return async (url, signal) => {
    let policy = policies.get(url.origin);
    if (!policy) {
      policy = await fetchPolicy(pages, url, signal);
      policies.set(url.origin, policy, { ttl: "rules" in policy ? KEEP_MS : KEEP_FAILURE_MS });
    }
    if ("failedWith" in policy) {
      throw refused("robots_txt", messages.robots_failed({ host: url.host, status: policy.failedWith }));
    }
    if (!robotsAllow(policy.rules, url.pathname + url.search)) {
      throw refused("robots_txt", messages.robots_disallowed({ host: url.host }));
    }
  };
}

/** A network failure is thrown as it is: the page stays unread, and the message names the true cause. */
async function fetchPolicy(pages: Pages, site: URL, signal: AbortSignal): Promise<Policy> {
  const { reply } = (await followRedirects(new URL("/robots.txt", site), (url) => pages.get(url, signal))) ?? {};
  if (reply?.ok) {
    const { text, isWhole } = await readStart(reply, MAX_ROBOTS_BYTES);
    // Half a line could allow more than the whole one.
    const lines = isWhole ? text : text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"), 0));
    return { rules: parseRobots(lines), size: lines.length };
  }
  reply?.discard();
  return reply && (reply.status >= 500 || reply.status === 429) ? { failedWith: reply.status } : { rules: [], size: 0 };
}
