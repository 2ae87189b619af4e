import * as z from "zod";
import { customIssue } from "../../core/input.ts";
import { unavailable } from "../../core/problem.ts";
import { statusFailure } from "../../net/retry.ts";
import { messages } from "./messages.ts";
import { parseOnionUrl } from "./onion.ts";
import { COMPRESSED, type OnionIndex, type Routes, type Scrape, scrapeReply } from "./onion-index.ts";
import type { Layout } from "./result-page.ts";

const QUERY_SLOT = "{query}";
const Selector = z.string().trim().min(1);

/** One `[[darkweb.indexes]]` table of the configuration. */
export const IndexDeclaration = z.strictObject({
  name: z.string().refine((name) => /^[a-z][a-z0-9_-]{0,31}$/.test(name), customIssue(messages.invalid_index_name())),
  url: z.string().refine(isTemplate, customIssue(messages.invalid_index_url({ slot: QUERY_SLOT }))),
  open_web_url: z.string().optional(),
  entry: Selector,
  link: Selector.default("a[href]"),
  title: Selector.optional(),
  snippet: Selector.optional(),
  address: Selector.optional(),
  sponsored: Selector.optional(),
  no_results: Selector.optional(),
  max_query_chars: z.int().min(1).optional(),
  max_query_words: z.int().min(1).optional(),
});
export type IndexDeclaration = z.infer<typeof IndexDeclaration>;

export function declaredIndex(declared: IndexDeclaration, routes: Routes, scrape: Scrape): OnionIndex {
  const { name, entry, link, title = link, snippet, address, sponsored, no_results } = declared;
  const layout: Layout = { entry, link, title, snippet, address, sponsored, signs: { noResults: no_results } };
  const home = new URL(declared.url);
  const [beforeQuery, afterQuery] = declared.url.replace(/^https?:\/\/[^/?]+\/?/i, "/").split(QUERY_SLOT);
  return {
    name,
    maxQueryChars: declared.max_query_chars,
    maxQueryWords: declared.max_query_words,
    screensQueries: false,
    ...routes,
    async search(site, query, signal) {
      const path = `${beforeQuery}${encodeURIComponent(query)}${afterQuery}`;
      const reply = await site.request(path, { signal, headers: COMPRESSED });
      if (reply.status !== 200) throw statusFailure(name, reply);
      const { entries, signs } = await scrapeReply(scrape, reply, layout, signal);
      if (entries.length === 0 && !signs.noResults) {
        // A challenge page and a new layout have no entries either.
        throw unavailable(messages.no_entries());
      }
      return entries.map((found) => ({ ...found, url: listedUrl(found.href, home) ?? parseOnionUrl(found.address) }));
    },
  };
}

function isTemplate(url: string): boolean {
  return /^https?:\/\/[^/?#{]+[/?][^#{]*\{query\}[^#{]*$/i.test(url) && URL.canParse(url);
}

/** The link itself or, where it goes through the index's own forwarder, the address that it carries. */
function listedUrl(href: string, home: URL): URL | undefined {
  const link = URL.parse(href, home.href);
  if (!link) return undefined;
  const isElsewhere = (url: URL | undefined): boolean => url !== undefined && url.hostname !== home.hostname;
  // From the end, because a forwarder that also carries the search term puts that first.
  return [...link.searchParams.values(), link.href].map(parseOnionUrl).findLast(isElsewhere);
}
