import { LRUCache } from "lru-cache";
import { MINUTE_MS } from "../../core/limits.ts";
import { unavailable } from "../../core/problem.ts";
import type { Reply } from "../../net/reply.ts";
import { statusFailure } from "../../net/retry.ts";
import type { Upstream } from "../../net/upstream.ts";
import { messages } from "./messages.ts";
import { parseOnionUrl } from "./onion.ts";
import { COMPRESSED, type Listing, type OnionIndex, type Routes, type Scrape, scrapeReply } from "./onion-index.ts";
import type { Layout, ResultPage } from "./result-page.ts";
import { safetyRefusal } from "./safety/filter.ts";

export const AHMIA = "ahmia";
export const AHMIA_ONION_URL = "http://juhanurmihxlp77nkq76byazcldy2hlmovfu2epvl5ankdibsot4csyd.onion";
export const AHMIA_OPEN_WEB_URL = "https://ahmia.fi";

const LAYOUT: Layout = {
  entry: "li.result:not([style])",
  link: "h4 a",
  title: "h4 a",
  snippet: "p",
  address: "cite",
  signs: {
    token: "form#searchForm input[type=hidden]",
    results: ".resultsSubheader",
    noResults: "#noResults",
    helpPage: "#default-target",
  },
};

// A token lasts an hour, and the page that gave it may have been in Ahmia's cache for half of that.
const TOKEN_MS = 20 * MINUTE_MS;

export function ahmia(routes: Routes, scrape: Scrape): OnionIndex {
  const tokens = new LRUCache<Upstream, Record<string, string>>({ max: 2, ttl: TOKEN_MS });

  async function renewToken(site: Upstream, signal: AbortSignal): Promise<Record<string, string>> {
    const reply = await site.request("/", { signal });
    if (!reply.ok) throw statusFailure("Ahmia", reply);
    const { name, value } = (await scrapeReply(scrape, reply, LAYOUT, signal)).signs.token ?? {};
    if (!name || !value) throw unavailable(messages.ahmia_no_token());
    tokens.set(site, { [name]: value });
    return { [name]: value };
  }

  async function ask(site: Upstream, query: string, signal: AbortSignal): Promise<Reply> {
    const send = (token: Record<string, string>): Promise<Reply> =>
      site.request("/search/", { signal, headers: COMPRESSED, query: { q: query, ...token } });
    const reply = await send(tokens.get(site) ?? (await renewToken(site, signal)));
    // A stale token is sent to the home page, which would read as zero results if it were followed.
    if (reply.status !== 302) return reply;
    reply.discard();
    return send(await renewToken(site, signal));
  }

  return {
    name: AHMIA,
    maxQueryChars: 100,
    maxQueryWords: 10,
    screensQueries: true,
    ...routes,
    async search(site, query, signal) {
      const reply = await ask(site, query, signal);
      if (reply.status !== 200) throw statusFailure("Ahmia", reply);
      return listings(await scrapeReply(scrape, reply, LAYOUT, signal));
    },
  };
}

function listings({ entries, signs }: ResultPage): Listing[] {
  if (signs.helpPage && !signs.results) throw safetyRefusal("ahmia");
  if (signs.noResults) return [];
  if (!signs.results || entries.length === 0) throw unavailable(messages.ahmia_unknown_page());
  return entries.map(({ href, address, title, snippet }) => ({
    title,
    url: listedUrl(href, address),
    snippet: snippet === "No description provided" ? "" : snippet,
    sponsored: false,
  }));
}

/**
 * The link is Ahmia's forwarder, which is never requested. It is not percent-encoded, so the target is all that follows
 * the parameter's name; the search term before it may hold that name too, hence the check against the shown address.
 */
function listedUrl(href: string, shown: string): URL | undefined {
  const host = parseOnionUrl(shown)?.hostname;
  const targets = [...href.matchAll(/&redirect_url=/g)].map((match) => href.slice(match.index + match[0].length));
  return targets.map(parseOnionUrl).find((url) => url && `.${url.hostname}`.endsWith(`.${host}`));
}
