import { grantKey, type Link } from "../core/tool.ts";

/**
 * The URLs that our mirrors have lately given each user. Chat knows them from its transcript; MCP and the API have
 * none, and need this to exempt them from the leak check.
 */
export interface MirrorUrls {
  note(userId: string, links: readonly Link[]): void;
  /** For links that can be read again, which is cheaper than keeping them. */
  noteLazily(userId: string, links: () => readonly Link[]): void;
  has(userId: string, url: string): boolean;
}

const MAX_RESULTS = 5000;

/** A ring of the latest results. Every look-up writes to it, and only a URL that is about to be refused searches it. */
export function mirrorUrls(): MirrorUrls {
  const results: { userId: string; links: () => readonly Link[] }[] = [];
  let next = 0;

  function noteLazily(userId: string, links: () => readonly Link[]): void {
    results[next] = { userId, links };
    next = (next + 1) % MAX_RESULTS;
  }

  return {
    noteLazily,
    note(userId, links) {
      if (links.some(({ origin }) => origin === "mirror")) noteLazily(userId, () => links);
    },
    has(userId, url) {
      const key = grantKey(url);
      if (key === undefined) return false;
      const { hostname } = new URL(key);
      const isIt = (link: Link): boolean =>
        link.origin === "mirror" && link.url.includes(hostname) && grantKey(link.url) === key;
      return results.some((result) => result.userId === userId && result.links().some(isIt));
    },
  };
}
