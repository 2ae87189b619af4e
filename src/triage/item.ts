import { type Message, worded } from "../core/message.ts";
import { hasAnswered } from "../core/source.ts";
import { excerpt } from "../core/text.ts";
import { parseAdvisoryId } from "../research/advisories/records/id.ts";
import type { Cve } from "../research/cve/schema.ts";
import { type Catalogue, type CveRecord, isRejected, type KnownAdvisory } from "./catalogue.ts";
import { fixesForInput, isDistribution, packageFixes, productFixes } from "./fixes.ts";
import type { Flaw } from "./flaws.ts";
import { isCve } from "./ids.ts";
import { messages } from "./messages.ts";
import type { Fix, TriageItem, UnknownId } from "./schema.ts";

const SUMMARY_CHARS = 200;

/** What the mirrors know of a flaw, or why they know nothing. `fetched` is a record that came from its source. */
export function itemOf(flaw: Flaw, catalogue: Catalogue, fetched?: CveRecord): TriageItem | UnknownId {
  const { id } = flaw;
  const { epss = null, kev = null, record: mirrored } = isCve(id) ? catalogue.cve(id) : {};
  const record = fetched ?? mirrored;
  // The flaw's own advisory says more than a notice that fixes it among others.
  const found = [isCve(id) ? catalogue.advisory(id) : undefined, flaw.advisory];
  const advisory = found.find((one) => one && !one.withdrawn);
  const assets = [...flaw.assets];
  if (isRejected(record) || !(record ?? advisory))
    return { id, ...worded("reason", whyUnknown(flaw, record, catalogue)), assets, epss };

  const own = advisory && [advisory.id, ...advisory.aliases].includes(id) ? advisory : undefined;
  const rated = own ?? (advisory && advisory.cves.length <= 1 ? advisory : undefined);
  const cvss = record?.cvss ?? rated?.scores[0] ?? null;
  const description = record?.description ?? advisory?.summary ?? "";
  const namedAs = [...flaw.namedAs].filter((name) => name !== id);
  return {
    id,
    status: record?.status ?? "Advisory",
    summary: excerpt(kev?.name || own?.summary || description, SUMMARY_CHARS),
    description,
    published: record?.published || (own?.published ?? ""),
    cvss,
    severity: cvss?.severity ?? rated?.severity ?? null,
    epss,
    kev,
    malicious: own?.malicious ?? false,
    aliases: [...new Set([...(own ? [own.id, ...own.aliases] : []), ...namedAs])].filter((name) => name !== id),
    named_as: namedAs,
    fixes: fixesOf(flaw, record && { ...record, epss, kev, cwes: [], sources: [] }, advisory),
    assets,
  };
}

function fixesOf(flaw: Flaw, record: Cve | undefined, advisory: KnownAdvisory | undefined): Fix[] {
  const listed = [...(advisory?.affected ?? []), ...(advisory?.also_affected ?? [])];
  if (flaw.packages.size > 0) return fixesForInput([...flaw.packages.values()], listed);
  const ofNamedAdvisory = packageFixes(flaw.advisory?.affected ?? []);
  if (ofNamedAdvisory.length > 0) return ofNamedAdvisory;
  const upstream = [
    ...(record ? productFixes(record) : []),
    ...packageFixes(listed.filter((one) => !isDistribution(one))),
  ];
  // A distribution also lists packages that merely use the flawed one, so it speaks only where nothing else does.
  return upstream.length > 0 || record ? upstream : packageFixes(listed);
}

function whyUnknown({ id, advisory }: Flaw, record: CveRecord | undefined, { sources }: Catalogue): Message {
  if (record) {
    const explanation = record.description.replace(/^Rejected reason: /, "");
    return messages.rejected({ explanation: excerpt(explanation, SUMMARY_CHARS) });
  }
  if (advisory?.withdrawn)
    return messages.withdrawn({ date: advisory.withdrawn.slice(0, 10), cves: advisory.cves.map((cve) => cve.id) });
  if (isCve(id))
    return hasAnswered(sources.nvd)
      ? messages.cve_not_mirrored()
      : messages.source_not_loaded({ name: "nvd", mirror: "cve" });
  if (id.startsWith("CVE")) return messages.malformed();
  if (!isAdvisoryId(id)) return messages.foreign_id();
  return hasAnswered(sources.osv)
    ? messages.advisory_not_mirrored()
    : messages.source_not_loaded({ name: "osv", mirror: "osv" });
}

export function isAdvisoryId(id: string): boolean {
  return !id.startsWith("CVE") && parseAdvisoryId(id) !== undefined;
}
