import { grantKey, type Link } from "../core/tool.ts";

/**
 * The URLs that our mirrors have lately given each user. Chat knows them from its transcript; MCP and the API have
 * none, and need this to exempt them from the leak check.
 */
export interface MirrorUrls {
  note(userId: string, links: readonly Link[]): void;
  has(userId: string, url: string): boolean;
}

const MAX_RESULTS = 5000;

/** A ring of the latest results. Every CVE look-up writes to it and only a page read searches it, so writing is cheap. */
export function mirrorUrls(): MirrorUrls {
  const results: { userId: string; lines: string }[] = [];
  let next = 0;
  return {
    note(userId, links) {
      const urls = links.filter(({ origin }) => origin === "mirror").map(({ url }) => url);
      if (urls.length === 0) return;
      results[next] = { userId, lines: urls.join("\n") };
      next = (next + 1) % MAX_RESULTS;
    },
    has(userId, url) {
      const key = grantKey(url);
      if (key === undefined) return false;
      const { hostname } = new URL(key);
      const isListed = (lines: string): boolean =>
        lines.includes(hostname) && lines.split("\n").some((line) => line.includes(hostname) && grantKey(line) === key);
      return results.some((result) => result.userId === userId && isListed(result.lines));
    },
  };
}
