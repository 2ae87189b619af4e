import { setImmediate as otherWork } from "node:timers/promises";
import { grantKey, type Link } from "../core/tool.ts";

/**
 * The URLs that our mirrors have lately given each user. Chat knows them from its transcript; MCP and the API have
 * none, and need this to exempt them from the leak check.
 */
export interface MirrorUrls {
  note(userId: string, links: readonly Link[]): void;
  has(userId: string, url: string, signal: AbortSignal): Promise<boolean>;
}

interface Result {
  userId: string;
  urls: string[];
}

const MAX_RESULTS = 5000;
/** One audit can give thousands. */
const MAX_KEPT_URLS = 100_000;
/** A millisecond or two of work. */
const URLS_WITHOUT_A_PAUSE = 1000;

/** The latest results. Every look-up adds to them, and only a URL that is about to be refused searches them. */
export function mirrorUrls(): MirrorUrls {
  const results: Result[] = [];
  let keptUrls = 0;

  return {
    note(userId, links) {
      const urls = links.filter(({ origin }) => origin === "mirror").map(({ url }) => url);
      if (urls.length === 0) return;
      while (results.length >= MAX_RESULTS || (keptUrls > 0 && keptUrls + urls.length > MAX_KEPT_URLS)) {
        keptUrls -= results.shift()?.urls.length ?? 0;
      }
      results.push({ userId, urls });
      keptUrls += urls.length;
    },
    async has(userId, url, signal) {
      const key = grantKey(url);
      if (key === undefined) return false;
      let compared = 0;
      for (const { urls } of results.filter((result) => result.userId === userId).reverse()) {
        if (urls.some((given) => grantKey(given) === key)) return true;
        compared += urls.length;
        if (compared < URLS_WITHOUT_A_PAUSE) continue;
        compared = 0;
        await otherWork(undefined, { signal });
      }
      return false;
    },
  };
}
