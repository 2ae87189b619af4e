import type { Span } from "./span.ts";

/** Brackets belong to an address only in pairs. */
export const LINK = /\b(?:https?:\/\/|www\.(?=\w))(?:[^\s<>"`|()[\]*]|\([^\s()]{0,200}\))+/gi;

export function linksIn(text: string): Span[] {
  return [...text.matchAll(LINK)].map(({ 0: link, index }) => {
    let end = link.length;
    while (/[.,;:!?'_»”]/.test(link.charAt(end - 1))) end--;
    return { start: index, text: link.slice(0, end) };
  });
}

/** The same for two addresses that open one page. */
export function linkKey(link: string): string {
  const url = URL.parse(link.replace(/^www\./i, "https://"));
  return url ? `//${url.host.replace(/^www\./, "")}${url.pathname.replace(/\/$/, "")}${url.search}` : link;
}
