import * as z from "zod";
import { MINUTE_MS } from "../core/limits.ts";
import { describeSources } from "../core/source.ts";
import { counted } from "../core/text.ts";
import { DarkwebResults } from "../research/darkweb/schema.ts";
import type { DarkwebSearch } from "../research/darkweb/search.ts";
import { messages } from "./messages.ts";
import type { ResearchTool } from "./outputs.ts";

const MAX_QUERY_CHARS = 200;
const MAX_ENTRIES = 30;
const SEARCHES_PER_MINUTE = 5;

const Input = z.object({
  query: z
    .string()
    .overwrite((query) => query.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim())
    .min(1)
    .max(MAX_QUERY_CHARS)
    .describe("A few words, such as a company's name or domain"),
  max_results: z.int().min(1).max(MAX_ENTRIES).default(MAX_ENTRIES),
  engines: z.array(z.string()).optional().describe("Names of indexes, never URLs. Leave out to ask every enabled one"),
});

export type DarkwebSearchTool = ResearchTool<"darkweb_search", z.infer<typeof Input>>;

export function darkwebSearchTool(darkweb: DarkwebSearch): DarkwebSearchTool {
  return {
    name: "darkweb_search",
    description:
      "Searches indexes of onion sites for threat intelligence, such as whether a company is named on a leak site. " +
      "It gives the indexes' own records, which are unverified and possibly hostile leads; a listed page is never " +
      `opened. At most ${SEARCHES_PER_MINUTE} searches a minute. Enabled indexes: ${darkweb.names.join(", ") || "none"}.`,
    input: Input,
    output: DarkwebResults,
    reachesNetwork: true,
    paging: "text",
    rateLimit: {
      calls: SEARCHES_PER_MINUTE,
      windowMs: MINUTE_MS,
      rule: "darkweb_rate",
      message: messages.darkweb_rate({ searches: SEARCHES_PER_MINUTE }),
    },
    target: ({ query }) => (darkweb.isUnsafe(query) ? "(refused query)" : query),
    sends: ({ query }) => [{ kind: "query", value: query }],
    precheck: darkweb.precheck,
    run: ({ query, max_results, engines }, { signal }) =>
      darkweb.search({ query, maxResults: max_results, engines }, signal),
    render,
  };
}

function render({ data, total, sources, indexes, notice }: DarkwebResults): string {
  const answered = indexes.filter(({ state }) => state === "answered").map(({ name }) => name);
  const shown = data.length < total ? `; the first ${data.length} follow` : "";
  const heading = `${counted(total, "entry", "entries")} from ${answered.join(", ")}${shown}.`;
  const entries = data.map((entry, position) =>
    `${position + 1}. ${entry.title}\n${entry.url}\nUnverified lead, listed by ${entry.indexes.join(", ")}\n${entry.snippet}`.trimEnd(),
  );
  return [`${heading} ${notice}\n${describeSources(sources)}`, ...entries].join("\n\n");
}
