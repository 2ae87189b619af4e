import { LRUCache } from "lru-cache";
import { withDeadline } from "../../core/deadline.ts";
import { MINUTE_MS, SECOND_MS } from "../../core/limits.ts";
import { worded } from "../../core/message.ts";
import { Failure, unavailable } from "../../core/problem.ts";
import { absentSource, type Source } from "../../core/source.ts";
import { excerpt } from "../../core/text.ts";
import { hostOf, isOnion } from "../../net/destination.ts";
import { searchMessages as messages } from "./messages.ts";
import type { ProviderAnswer, SearchProvider } from "./providers/provider.ts";
import type { WebHit, WebResults } from "./schema.ts";
import { MAX_URL_CHARS } from "./url-rules.ts";

export interface WebSearch {
  search(request: { query: string; count: number; userId: string }, signal: AbortSignal): Promise<WebResults>;
}

interface Found {
  hits: WebHit[];
  sources: Source[];
}

export const MAX_HITS = 10;

const PREFERRED_HOSTS = [
  "nvd.nist.gov",
  "cve.org",
  "cisa.gov",
  "github.com",
  "seclists.org",
  "portswigger.net",
  "owasp.org",
];

const CACHE_MS = 15 * MINUTE_MS;
const MAX_CACHED_SEARCHES = 1000;
const PROVIDER_DEADLINE_MS = 15 * SECOND_MS;
const MAX_TITLE_CHARS = 200;
const MAX_SNIPPET_CHARS = 600;

/** Asks the providers in order until one answers. With none, search is switched off. */
export function webSearch(providers: readonly SearchProvider[], now: () => number = Date.now): WebSearch {
  const cache = new LRUCache<string, Found>({
    max: MAX_CACHED_SEARCHES,
    ttl: CACHE_MS,
    ttlResolution: 0,
    perf: { now },
  });
  return {
    async search({ query, count, userId }, signal) {
      const words = query.replace(/\s+/g, " ");
      // With the user in the key, a fast answer tells nobody what someone else searched for.
      const key = JSON.stringify([userId, words]);
      const kept = cache.get(key);
      const { hits, sources } = kept ?? (await firstAnswer(providers, words, signal));
      if (!kept && sources.every(({ status }) => status === "ok")) cache.set(key, { hits, sources });
      const data = hits.slice(0, count);
      return { data, total: data.length, sources, cached: kept !== undefined };
    },
  };
}

async function firstAnswer(providers: readonly SearchProvider[], query: string, signal: AbortSignal): Promise<Found> {
  if (providers.length === 0) throw unavailable(messages.switched_off(), { rule: "search_off" });
  const failures: { name: string; failure: Failure }[] = [];
  for (const { name, search } of providers) {
    try {
      const message = messages.timed_out({ seconds: PROVIDER_DEADLINE_MS / SECOND_MS });
      const answer = await withDeadline({ ms: PROVIDER_DEADLINE_MS, signal, message }, (inTime) =>
        search(query, inTime),
      );
      const sources = failures.map((failed) => absentSource(failed.name, "failed", failed.failure.explanation));
      const detail = answer.caveat && worded("detail", answer.caveat);
      sources.push({ name, status: "ok", fetched_at: new Date().toISOString(), ...detail });
      return { hits: ranked(name, answer), sources };
    } catch (error) {
      if (signal.aborted || !(error instanceof Failure) || error.code === "invalid_input") throw error;
      failures.push({ name, failure: error });
    }
  }
  const causes = failures.map(({ name, failure }) =>
    messages.provider_failed({ provider: name, cause: failure.explanation }),
  );
  const offline = failures.every(({ failure }) => failure.rule === "offline");
  throw unavailable(messages.failed({ causes, offline }), { rule: offline ? "offline" : "search_failed" });
}

function ranked(provider: string, { hits }: ProviderAnswer): WebHit[] {
  const preferred: WebHit[] = [];
  const others: WebHit[] = [];
  const seen = new Set<string>();
  for (const hit of hits) {
    const url = hit.url.length <= MAX_URL_CHARS ? URL.parse(hit.url) : null;
    if (!url || !/^https?:$/.test(url.protocol) || isOnion(url) || seen.has(url.href)) continue;
    seen.add(url.href);
    const isPreferred = PREFERRED_HOSTS.some((host) => `.${hostOf(url)}`.endsWith(`.${host}`));
    (isPreferred ? preferred : others).push({
      title: excerpt(hit.title, MAX_TITLE_CHARS) || url.host,
      url: url.href,
      snippet: excerpt(hit.snippet, MAX_SNIPPET_CHARS),
      provider,
    });
  }
  return [...preferred, ...others].slice(0, MAX_HITS);
}
