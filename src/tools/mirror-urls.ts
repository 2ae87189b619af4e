import { setImmediate as otherWork } from "node:timers/promises";
import { grantKey, type Link } from "../core/tool.ts";

/**
 * The URLs that our mirrors have lately given each user. Chat knows them from its transcript; MCP and the API have
 * none, and need this to exempt them from the leak check.
 */
export interface MirrorUrls {
  note(userId: string, links: readonly Link[]): void;
  /** For links that can be read again, which is cheaper than keeping them. The same links have the same name. */
  noteLazily(userId: string, name: () => string, read: () => readonly Link[]): void;
  has(userId: string, url: string, signal: AbortSignal): Promise<boolean>;
}

interface Result {
  userId: string;
  name?(): string;
  urls(): string[];
  keptUrls: number;
}

const MAX_RESULTS = 5000;
/** One audit can give thousands. */
const MAX_KEPT_URLS = 100_000;
/** A millisecond or two of work. Reading a record again costs about as much as comparing 25 URLs. */
const URLS_WITHOUT_A_PAUSE = 1000;
const READING_IN_URLS = 25;

/** The latest results. Every look-up adds to them, and only a URL that is about to be refused searches them. */
export function mirrorUrls(): MirrorUrls {
  const results: Result[] = [];
  let keptUrls = 0;

  function add(result: Result): void {
    while (results.length >= MAX_RESULTS || (keptUrls > 0 && keptUrls + result.keptUrls > MAX_KEPT_URLS)) {
      keptUrls -= results.shift()?.keptUrls ?? 0;
    }
    results.push(result);
    keptUrls += result.keptUrls;
  }

  return {
    note(userId, links) {
      const urls = fromMirrors(links);
      if (urls.length > 0) add({ userId, urls: () => urls, keptUrls: urls.length });
    },
    noteLazily: (userId, name, read) => add({ userId, name, urls: () => fromMirrors(read()), keptUrls: 0 }),
    async has(userId, url, signal) {
      const key = grantKey(url);
      if (key === undefined) return false;
      const newestFirst = results.filter((result) => result.userId === userId).reverse();
      const distinct = new Map(newestFirst.map((result) => [result.name?.() ?? result, result]));
      let work = 0;
      for (const result of distinct.values()) {
        const urls = result.urls();
        if (urls.some((given) => grantKey(given) === key)) return true;
        work += READING_IN_URLS + urls.length;
        if (work < URLS_WITHOUT_A_PAUSE) continue;
        work = 0;
        await otherWork(undefined, { signal });
      }
      return false;
    },
  };
}

function fromMirrors(links: readonly Link[]): string[] {
  return links.filter(({ origin }) => origin === "mirror").map(({ url }) => url);
}
