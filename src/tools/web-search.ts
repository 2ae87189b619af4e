import * as z from "zod";
import { describeSources } from "../core/source.ts";
import { counted } from "../core/text.ts";
import { unescapedLayers } from "../research/web/escapes.ts";
import { WebResults } from "../research/web/schema.ts";
import { MAX_HITS, type WebSearch } from "../research/web/search.ts";
import type { ResearchTool } from "./outputs.ts";

const MAX_QUERY_CHARS = 400;
const DEFAULT_HITS = 5;

const CAUTION = "A hit can be wrong or out of date: open the source before relying on it.";

const Input = z.object({
  query: z.string().trim().min(1).max(MAX_QUERY_CHARS).describe("Words to search for. They leave this machine"),
  count: z.int().min(1).max(MAX_HITS).default(DEFAULT_HITS),
});

export type WebSearchTool = ResearchTool<"web_search", z.infer<typeof Input>>;

export function webSearchTool(web: WebSearch): WebSearchTool {
  return {
    name: "web_search",
    description:
      `Searches the public web and gives up to ${MAX_HITS} titles, URLs and excerpts, with security sources first. ` +
      `Use it for news, write-ups, threat groups and leaks, and for what the local sources lack. ${CAUTION}`,
    input: Input,
    output: WebResults,
    reachesNetwork: true,
    paging: "text",
    target: ({ query }) => query,
    sends: ({ query }) => [{ kind: "query", value: query }],
    run: (input, { userId, signal }) => web.search({ ...input, userId }, signal),
    render,
    links: ({ data }, { query }) =>
      data.filter(({ url }) => !isEchoOf(query, url)).map(({ url }) => ({ url, origin: "search" })),
  };
}

function render({ data, sources }: WebResults): string {
  const heading = data.length > 0 ? `${counted(data.length, "hit")}. ${CAUTION}` : "No hits. Try fewer or other words.";
  const hits = data.map(({ title, url, snippet }, index) => `${index + 1}. ${title}\n${url}\n${snippet}`.trimEnd());
  return [`${heading}\n${describeSources(sources)}`, ...hits].join("\n\n");
}

/** Some providers hand back a URL that they are asked about. That must not let a model grant itself one. */
function isEchoOf(query: string, url: string): boolean {
  const plain = (text: string): string => unescapedLayers(text).at(-1)?.toLowerCase() ?? "";
  const { host, pathname, search } = new URL(url);
  const site = host.replace(/^www\./, "");
  const address = plain(site + pathname.replace(/\/$/, "") + search);
  const typedUrls = query.split(/\s+/).map((word) => URL.parse(word)?.href ?? "");
  return [query, ...typedUrls].some((text) => plain(text).replaceAll("/?", "?").includes(address));
}
