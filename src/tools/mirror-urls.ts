import { grantKey, type Link } from "../core/tool.ts";

/**
 * The URLs that our mirrors have lately given each user. Chat knows them from its transcript; MCP and the API have
 * none, and need this to exempt them from the leak check.
 */
export interface MirrorUrls {
  note(userId: string, links: readonly Link[]): void;
  has(userId: string, url: string): boolean;
}

const MAX_URLS = 50_000;

export function mirrorUrls(): MirrorUrls {
  const given = new Set<string>();
  return {
    note(userId, links) {
      for (const { url, origin } of links) {
        if (origin === "mirror") given.add(`${userId} ${url}`);
      }
      for (const oldest of given) {
        if (given.size <= MAX_URLS) break;
        given.delete(oldest);
      }
    },
    has: (userId, url) => given.has(`${userId} ${url}`) || given.has(`${userId} ${grantKey(url)}`),
  };
}
