import { MIB } from "../../core/limits.ts";
import type { Reply } from "../../net/reply.ts";
import { readStart } from "../../net/reply-start.ts";
import type { Upstream } from "../../net/upstream.ts";
import type { Layout, ResultPage, ScrapeJob } from "./result-page.ts";

/** The two ways to an index. The enabled indexes' are all that dark-web search can reach. */
export interface Routes {
  tor: Upstream;
  /** For when there is no Tor route. Absent where the index has no such address, or the operator forbids it. */
  openWeb?: Upstream;
}

/** A search engine for onion sites. */
export interface OnionIndex extends Routes {
  name: string;
  maxQueryChars?: number;
  maxQueryWords?: number;
  /** Whether it refuses abusive queries itself. Such an index is asked before any other. */
  screensQueries: boolean;
  /** Throws unless the index gave a page that is known to be a result page. */
  search(site: Upstream, query: string, signal: AbortSignal): Promise<Listing[]>;
}

export interface Listing {
  title: string;
  /** Undefined where the entry gives no valid onion address. */
  url: URL | undefined;
  snippet: string;
  sponsored: boolean;
}

/** A result page or a list runs to megabytes, and Tor is slow. */
export const COMPRESSED = { "accept-encoding": "gzip" };

export type Scrape = (job: ScrapeJob, signal: AbortSignal) => Promise<ResultPage>;

// An index may put thousands of hits on one page; the first are all that is needed.
const MAX_PAGE_BYTES = 1 * MIB;

export async function scrapeReply(
  scrape: Scrape,
  reply: Reply,
  layout: Layout,
  signal: AbortSignal,
): Promise<ResultPage> {
  const { text, isWhole } = await readStart(reply, MAX_PAGE_BYTES);
  return scrape({ html: text, isWhole, layout }, signal);
}
