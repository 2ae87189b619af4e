import { unescape as decodePercents } from "node:querystring";
import type { Message } from "../../core/message.ts";
import { excerpt } from "../../core/text.ts";
import type { Answered } from "./ask.ts";
import { type LeftOutReason, messages } from "./messages.ts";
import type { BannedList } from "./safety/banned-sites.ts";
import type { SafetyFilter } from "./safety/filter.ts";
import type { DarkwebEntry } from "./schema.ts";

const MAX_TITLE_CHARS = 150;
const MAX_SNIPPET_CHARS = 300;

/** What may not be shown. A page that one index describes as unsafe is hidden in all of them. */
export function unsafePages(answers: readonly Answered[], isUnsafe: SafetyFilter, banned: BannedList): Set<string> {
  const pages = new Set<string>();
  for (const { url, title, snippet } of answers.flatMap(({ listings }) => listings)) {
    if (url && (banned.has(url) || isUnsafe(`${title} ${snippet} ${decodePercents(url.href)}`)))
      pages.add(pageKey(url));
  }
  return pages;
}

/** An index's entries that may be shown, and a count of those that may not, which are never quoted. */
export function screened(
  answer: Answered,
  unsafe: ReadonlySet<string>,
): { entries: DarkwebEntry[]; leftOut: Message[] } {
  const entries: DarkwebEntry[] = [];
  const dropped = new Map<LeftOutReason, number>();
  const drop = (why: LeftOutReason): void => void dropped.set(why, (dropped.get(why) ?? 0) + 1);
  for (const { url, title, snippet, sponsored } of answer.listings) {
    if (sponsored) drop("sponsored");
    else if (!url) drop("invalid_address");
    else if (unsafe.has(pageKey(url))) drop("unsafe");
    else {
      entries.push({
        title: excerpt(title, MAX_TITLE_CHARS) || "(no title)",
        url: url.href,
        snippet: excerpt(snippet, MAX_SNIPPET_CHARS),
        indexes: [answer.name],
      });
    }
  }
  return { entries, leftOut: [...dropped].map(([reason, count]) => messages.left_out({ count, reason })) };
}

/** Takes from each index in turn, so that one long list cannot crowd out the others, and lists each address once. */
export function merged(lists: readonly DarkwebEntry[][]): DarkwebEntry[] {
  const byRank = lists.flatMap((list) => [...list.entries()]).sort(([a], [b]) => a - b);
  const byAddress = new Map<string, DarkwebEntry>();
  for (const [, entry] of byRank) {
    const address = pageKey(new URL(entry.url));
    const first = byAddress.get(address) ?? entry;
    const indexes = [...new Set([...first.indexes, ...entry.indexes])];
    byAddress.set(address, { ...first, snippet: first.snippet || entry.snippet, indexes });
  }
  return [...byAddress.values()];
}

function pageKey({ host, pathname, search }: URL): string {
  return host + pathname.replace(/\/$/, "") + search;
}
