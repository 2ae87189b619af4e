import * as z from "zod";
import { describeSources } from "../core/source.ts";
import { counted } from "../core/text.ts";
import type { Link } from "../core/tool.ts";
import { type Advisories, MAX_ADVISORIES } from "../research/advisories/advisories.ts";
import { type Advisory, AdvisoryList } from "../research/advisories/schema.ts";
import { describeAbsence, describeAdvisory } from "../research/advisories/wording.ts";
import { findEcosystem } from "../versions/ecosystems.ts";
import type { ResearchTool } from "./outputs.ts";

const Input = z.object({
  name: z.string().trim().min(1).max(400).describe("The package, as its registry names it. Maven: group:artifact"),
  ecosystem: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .describe("npm, PyPI, Maven, Go, crates.io, RubyGems, NuGet, Packagist, or a release such as Debian:12"),
  version: z.string().max(256).optional().describe("One exact version. Leave it out for those of all versions"),
});

/** The same tool is `advisory_lookup` in chat and `advisory_query` on MCP. */
export function advisoryLookupTool<Name extends "advisory_lookup" | "advisory_query">(
  advisories: Advisories,
  name: Name,
): ResearchTool<Name, z.infer<typeof Input>> {
  return {
    name,
    description:
      `Known vulnerabilities of one open-source package, from OSV: up to ${MAX_ADVISORIES}, the most urgent first, ` +
      "with fixed versions, CVSS, EPSS and CISA KEV status. It reports what OSV lists for the name and version, " +
      "not whether the vulnerable code is reachable in the user's build.",
    input: Input,
    output: AdvisoryList,
    reachesNetwork: true,
    paging: "text",
    target: (input) => [input.ecosystem, input.name, input.version].filter(Boolean).join(" "),
    sends({ ecosystem, name }) {
      const ecosystemRelease = findEcosystem(ecosystem);
      const staysHere = ecosystemRelease === undefined || advisories.isMirrored(ecosystemRelease.ecosystem);
      return staysHere ? [] : [name, ecosystem].map((value) => ({ kind: "query", value }));
    },
    run: (input, { signal }) => advisories.query(input, signal),
    render,
    links: ({ data, undecided }) => advisoryLinks([...data, ...undecided]),
  };
}

export function advisoryLinks(advisories: readonly Advisory[]): Link[] {
  const urls = new Set(advisories.flatMap(({ url, references }) => [url, ...references.map((link) => link.url)]));
  return Array.from(urls, (url) => ({ url, origin: "mirror" }));
}

/** What qualifies the answer comes first, so that it is on the first page. */
function render(list: AdvisoryList): string {
  const { package: asked, data, total, undecided, undecided_total, notes, sources } = list;
  const subject = `${asked.ecosystem} ${asked.name} ${asked.version ?? "(all versions)"}`;
  const none = undecided_total > 0 ? "UNKNOWN whether it is affected" : `advisories: ${describeAbsence(sources)}`;
  const cut = total > data.length ? ` The ${data.length} most urgent are shown; the rest were left out.` : "";
  const heading = [
    `${subject}: ${total > 0 ? counted(total, "advisory", "advisories") : none}.${cut}`,
    ...(undecided_total > 0 ? [`${undecided_total} could not be decided, and may apply.`] : []),
    ...notes,
    describeSources(sources),
  ];
  return [
    heading.join("\n"),
    ...data.map((advisory) => describeAdvisory(advisory, sources)),
    ...undecided.map((advisory) => `UNDECIDED: ${describeAdvisory(advisory, sources)}\n  ${advisory.reason}`),
  ].join("\n\n");
}
