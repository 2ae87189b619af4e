import type { Score, Severity } from "../../core/score.ts";
import { excerpt } from "../../core/text.ts";
import { grantKey } from "../../core/tool.ts";
import type { Ecosystem } from "../../versions/ecosystems.ts";
import { scoreVector } from "./cvss.ts";
import type { Details } from "./listing.ts";
import type { OsvAffected, OsvRecord } from "./osv-record.ts";
import { ratingWord } from "./rating.ts";
import { ecosystemOf, releaseOf } from "./record-packages.ts";
import { cveIn } from "./records/id.ts";

const MAX_SUMMARY_CHARS = 300;
const MAX_REFERENCES = 30;
const EMBEDDED_MALICIOUS_CODE = "CWE-506";

const RATINGS = new Map<string, Severity>([
  ["negligible", "LOW"],
  ["low", "LOW"],
  ["moderate", "MEDIUM"],
  ["medium", "MEDIUM"],
  ["high", "HIGH"],
  ["critical", "CRITICAL"],
]);

/** What a record says, apart from versions, of the packages in `entries`. */
export function toDetails(record: OsvRecord, entries: readonly OsvAffected[]): Details {
  const { id, aliases, database_specific: specific } = record;
  const severities = [...entries.flatMap(({ severity }) => severity), ...record.severity];
  const vectors = new Set(severities.filter(({ type }) => type.startsWith("CVSS")).map(({ score }) => score));
  const words = [
    specific?.severity,
    ...severities.map(({ score }) => score),
    ...entries.map((entry) => entry.ecosystem_specific?.ubuntu_priority ?? entry.ecosystem_specific?.severity),
  ];
  const references = record.references.flatMap(({ url }) => (url && grantKey(url) ? [url.trim()] : []));
  return {
    id,
    aliases,
    cves: cvesOf(record),
    summary: excerpt(record.summary || record.details || "", MAX_SUMMARY_CHARS),
    malicious:
      [id, ...aliases].some((name) => name.startsWith("MAL-")) ||
      (specific?.cwe_ids?.includes(EMBEDDED_MALICIOUS_CODE) ?? false),
    informational: entries.map((entry) => entry.database_specific?.informational).find(Boolean) ?? null,
    scores: [...vectors].flatMap((vector) => scoreVector(vector, id) ?? []).sort(newestStandardFirst),
    rating: words.map((word) => RATINGS.get(word?.toLowerCase() ?? "")).find(Boolean) ?? null,
    ratings: ratingsOf(record, entries),
    published: record.published ?? null,
    modified: record.modified ?? null,
    references: [...new Set(references)].slice(0, MAX_REFERENCES),
  };
}

/** Before the schema had `upstream`, a distribution's notice gave the CVEs that it fixes as `related`. */
function cvesOf({ id, aliases, upstream, related = [], affected }: OsvRecord): string[] {
  const cvesIn = (ids: string[]): string[] => [...new Set(ids.flatMap((name) => cveIn(name) ?? []))];
  const named = cvesIn([id, ...aliases, ...upstream]);
  return named.length === 0 && affected.some((entry) => ecosystemOf(entry).release) ? cvesIn(related) : named;
}

export function ratingsOf(record: OsvRecord, entries: readonly OsvAffected[]): Details["ratings"] {
  const ratings = entries.flatMap((entry) => {
    const ecosystem = ecosystemOf(entry);
    if (!ecosystem.release) return [];
    const { urgency, ubuntu_priority, severity } = entry.ecosystem_specific ?? {};
    const worded = [...entry.severity, ...record.severity].map(({ score }) => score);
    // The errata of AlmaLinux and Rocky Linux have theirs in the title alone: "Important: openssl security update".
    const titled = /^(\w+): /.exec(record.summary ?? "")?.[1];
    const words = [urgency, ubuntu_priority, severity, ...worded, record.database_specific?.severity, titled];
    const rating = words.map(ratingWord).find(Boolean) ?? redHatRating(record, ecosystem);
    return rating ? { distribution: ecosystem.name, release: releaseOf(entry, ecosystem), rating } : [];
  });
  return ratings.length > 0 ? ratings : undefined;
}

/** Red Hat's errata give theirs only by linking to its meaning. */
function redHatRating({ references }: OsvRecord, { name }: Ecosystem): string | undefined {
  if (name !== "Red Hat") return undefined;
  return references
    .map(({ url = "" }) => ratingWord(/\/updates\/classification\/?#(\w+)$/.exec(url)?.[1]))
    .find(Boolean);
}

function newestStandardFirst(a: Score, b: Score): number {
  return Number(b.version) - Number(a.version);
}
