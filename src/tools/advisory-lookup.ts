import * as z from "zod";
import { messages as inputMessages } from "../core/input-messages.ts";
import { allWorded, joined, messagesIn } from "../core/message.ts";
import { describeOutcome } from "../core/outcome.ts";
import { invalidInput } from "../core/problem.ts";
import { describeSourcesBriefly } from "../core/source.ts";
import { counted } from "../core/text.ts";
import type { Link } from "../core/tool.ts";
import { NO_UPGRADE } from "../core/upgrade.ts";
import { type Advisories, MAX_ADVISORIES } from "../research/advisories/advisories.ts";
import { messages as packageMessages } from "../research/advisories/messages.ts";
import type { TypedQuestion } from "../research/advisories/question.ts";
import { parseAdvisoryId } from "../research/advisories/records/id.ts";
import { messages } from "../research/advisories/records/messages.ts";
import type { AdvisoryRecords } from "../research/advisories/records/open.ts";
import { describeWholeAdvisory } from "../research/advisories/records/wording.ts";
import { type Advisory, AdvisoryList, type AdvisoryRecord, openedIn } from "../research/advisories/schema.ts";
import {
  describeAbsence,
  describeAdvisory,
  describeRemedy,
  describeSearch,
  isEmptyWithoutVerdict,
} from "../research/advisories/wording.ts";
import { findEcosystem } from "../versions/ecosystems.ts";
import { packageOfPurl } from "../versions/purl.ts";
import type { ResearchTool } from "./outputs.ts";

const Input = z.object({
  // It comes first because a small model that has written the name goes on to the version.
  ecosystem: z
    .string()
    .trim()
    .max(100)
    .optional()
    .describe(
      "Required with name: npm, PyPI, Maven, Go, crates.io, RubyGems, NuGet, Packagist, or a release such as Debian:12",
    ),
  name: z.string().trim().max(400).optional().describe("The package, as its registry names it. Maven: group:artifact"),
  version: z.string().max(256).optional().describe("One exact version. Leave it out for those of all versions"),
  purl: z
    .string()
    .trim()
    .max(1000)
    .optional()
    .describe("In place of those: a package URL, as in pkg:npm/lodash@4.17.20"),
  id: z
    .string()
    .trim()
    .max(400)
    .optional()
    .describe(
      "Never with a package: an advisory's id (GHSA-, PYSEC-, GO-, RUSTSEC-, MAL-, DSA-, USN-, ...) or a CVE's",
    ),
});
type Input = z.infer<typeof Input>;

/** The same tool is `advisory_lookup` in chat and `advisory_query` on MCP. */
export function advisoryLookupTool<Name extends "advisory_lookup" | "advisory_query">(
  advisories: Advisories,
  records: AdvisoryRecords,
  name: Name,
): ResearchTool<Name, Input> {
  return {
    name,
    description:
      "Check one package of a registry or a distribution. Give its ecosystem, name and version for a verdict, the " +
      `version to upgrade to, and up to ${MAX_ADVISORIES} advisories from OSV, the most urgent first. It reports what OSV ` +
      "lists for the name and version, not whether the vulnerable code is reachable in the user's build. Or give id " +
      "alone, to open one advisory with its details, every affected package and the affected symbols.",
    input: Input,
    output: AdvisoryList,
    reachesNetwork: true,
    paging: "text",
    target: (input) =>
      idIn(input) ?? purlIn(input) ?? [input.ecosystem, input.name, input.version].filter(Boolean).join(" "),
    sends(input) {
      const id = idIn(input);
      if (id) return records.isMirrored(id) ? [] : [{ kind: "query", value: id }];
      const { ecosystem = "", name = "", evidence } = packageIn(input);
      const ecosystemRelease = findEcosystem(ecosystem);
      const staysHere = ecosystemRelease === undefined || advisories.isMirrored(ecosystemRelease.ecosystem);
      return staysHere
        ? []
        : [name, ecosystem, evidence?.binary].flatMap((value) => (value ? { kind: "query", value } : []));
    },
    async run(input, { signal }) {
      const id = idIn(input);
      if (id) return asList(await records.open(id, signal), input);
      const { name, ecosystem, ...rest } = packageIn(input);
      if (name && ecosystem) return advisories.query({ name, ecosystem, ...rest }, signal);
      throw invalidInput(
        joined(inputMessages.required({ field: name ? "ecosystem" : "name" }), messages.id_or_package()),
      );
    },
    render,
    links: ({ data, undecided }) => advisoryLinks([...data, ...undecided]),
  };
}

export function advisoryLinks(advisories: readonly Advisory[]): Link[] {
  const urls = new Set(advisories.flatMap(({ url, references }) => [url, ...references.map((link) => link.url)]));
  return Array.from(urls, (url) => ({ url, origin: "mirror" }));
}

function purlIn({ purl, name }: Input): string | undefined {
  return purl ?? (/^pkg:/i.test(name ?? "") ? name : undefined);
}

function packageIn(input: Input): Partial<TypedQuestion> {
  const purl = purlIn(input);
  if (!purl) return input;
  const { type, ecosystem, name, version, ...evidence } = packageOfPurl(purl);
  if (version && input.version && version !== input.version) throw invalidInput(packageMessages.two_versions());
  return { ecosystem: ecosystem ?? type, name, version: version ?? input.version, evidence };
}

/** Beside an ecosystem, a name in lower case is a package's even if it reads like go-2024-1, unless it is a GHSA id. */
function idIn({ id, name = "", ecosystem }: Input): string | undefined {
  if (id) return id;
  const parsed = parseAdvisoryId(name);
  const isPackage = ecosystem && name === name.toLowerCase() && !parsed?.startsWith("GHSA-");
  return isPackage ? undefined : parsed;
}

function asList(record: AdvisoryRecord, { version }: Input): AdvisoryList {
  const { notes: _, notes_coded: __, sources, ...advisory } = record;
  const { ecosystem = "", name = "" } = advisory.affected[0] ?? {};
  return {
    package: { ecosystem, name, version: null },
    outcome: null,
    ...NO_UPGRADE,
    data: [advisory],
    total: 1,
    undecided: [],
    undecided_total: 0,
    ...allWorded("notes", [...messagesIn(record, "notes"), ...(version ? [messages.version_not_judged()] : [])]),
    sources,
  };
}

/** What qualifies the answer comes first, so that it is on the first page. */
function render(list: AdvisoryList): string {
  const { package: asked, outcome, data, total, undecided, undecided_total, notes, sources } = list;
  const opened = openedIn(list);
  if (opened) return describeWholeAdvisory(opened, notes, sources);
  const subject = `${asked.ecosystem} ${asked.name} ${asked.version ?? "(all versions)"}`;
  const isUnknown = undecided_total > 0 || outcome?.is === "unknown";
  const none = isUnknown ? "UNKNOWN whether it is affected" : `advisories: ${describeAbsence(sources)}`;
  const cut = total > data.length ? ` The ${data.length} most urgent are shown; the rest were left out.` : "";
  const heading = [
    `${subject}: ${total > 0 ? counted(total, "advisory", "advisories") : none}.${cut}`,
    outcome && describeOutcome(outcome),
    describeRemedy(list),
    undecided_total > 0 && `${undecided_total} could not be decided, and may apply.`,
    isEmptyWithoutVerdict(list) &&
      `${describeSearch(list)} If it may go by another name or ecosystem, ask with that. For software that is no package, use cve_search.`,
    ...notes,
    describeSourcesBriefly(sources),
  ];
  return [
    heading.filter(Boolean).join("\n"),
    ...data.map((advisory) => describeAdvisory(advisory, sources)),
    ...undecided.map((advisory) => `UNDECIDED: ${describeAdvisory(advisory, sources)}\n  ${advisory.reason}`),
  ].join("\n\n");
}
