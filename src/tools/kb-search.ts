import * as z from "zod";
import { describeSources } from "../core/source.ts";
import { counted } from "../core/text.ts";
import type { KbSearch, KnowledgeBase } from "../research/kb/knowledge-base.ts";
import { KB_DOMAINS, type KbHit, KbResults } from "../research/kb/schema.ts";
import { summariseSources } from "../research/kb/source-summary.ts";
import type { ResearchTool } from "./outputs.ts";

const MAX_QUERY_CHARS = 400;
const MAX_HITS = 10;

const Filter = z.string().trim().max(100).optional();

/** A small model fills in every argument, and writes such a word where it wants no filter. */
const given = (filter: string | undefined): string | undefined =>
  /^(none|null|n\/a|any)$/i.test(filter ?? "") ? undefined : filter;

export function kbSearchTool(kb: Pick<KnowledgeBase, "search">): ResearchTool<"kb_search", KbSearch> {
  return {
    name: "kb_search",
    description:
      "Searches a curated security knowledge base: OWASP's guides and standards, MITRE ATT&CK, CAPEC and CWE, incident " +
      "response playbooks, tool examples and the team's own runbooks. Takes a question, keywords or an id. The " +
      "query alone is enough. Open a result with kb_read, and name its source when you rely on it.",
    input: z.object({
      query: z.string().trim().min(1).max(MAX_QUERY_CHARS),
      domain: Filter.describe(`One of: ${KB_DOMAINS.join(", ")}. ir is incident response; attack is ATT&CK`),
      source: Filter.describe("Leave it out, unless a result has given you a source's exact name"),
      tool: Filter.describe("Only documents about this security tool, such as nmap"),
      limit: z.int().min(1).max(MAX_HITS).default(5),
    }),
    output: KbResults,
    reachesNetwork: false,
    paging: "text",
    target: ({ query }) => query,
    sends: () => [],
    run: ({ domain, source, tool, ...rest }) =>
      kb.search({ ...rest, domain: given(domain), source: given(source), tool: given(tool) }),
    render: ({ data, total, notes, sources }) =>
      [
        ...notes,
        ...(data.length > 0
          ? [`The best ${data.length} of ${counted(total, "document")}. Open one with kb_read.`]
          : []),
        ...data.map((hit, at) => `${at + 1}. ${describeHit(hit)}\nSection ${hit.section}: ${hit.snippet}`),
        describeSources(summariseSources(sources)),
      ].join("\n\n"),
    links: ({ data }) => data.filter(({ url }) => url !== "").map(({ url }) => ({ url, origin: "mirror" })),
  };
}

export function describeHit({ id, title, external_id, url, source, license, attribution }: KbHit): string {
  return [
    external_id && !title.includes(external_id) ? `${external_id} ${title}` : title,
    `id: ${id}`,
    ...(url ? [`URL: ${url}`] : []),
    `Source: ${source}. Licence: ${license}. Attribution: ${attribution}`,
  ].join("\n");
}
