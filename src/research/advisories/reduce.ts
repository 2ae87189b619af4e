import type { Score, Severity } from "../../core/score.ts";
import { excerpt } from "../../core/text.ts";
import { grantKey } from "../../core/tool.ts";
import { type Ecosystem, packageKey } from "../../versions/ecosystems.ts";
import { semver } from "../../versions/semver.ts";
import { scoreVector } from "./cvss.ts";
import { toIntervals } from "./intervals.ts";
import type { Branch, Details, Interval, Listing } from "./listing.ts";
import { matcherFor } from "./match.ts";
import type { OsvAffected, OsvRecord } from "./osv-record.ts";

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

/** One listing for each package of this ecosystem that the record names. A withdrawn record has none. */
export function toListings(record: OsvRecord, ecosystem: Ecosystem): Listing[] {
  if (isWithdrawn(record)) return [];
  const byPackage = new Map<string, { name: string; entries: OsvAffected[] }>();
  for (const entry of record.affected) {
    if (!entry.package?.name || entry.package.ecosystem.split(":")[0] !== ecosystem.name) continue;
    const key = packageKey(ecosystem, entry.package.name);
    const group = byPackage.get(key) ?? { name: entry.package.name, entries: [] };
    group.entries.push(entry);
    byPackage.set(key, group);
  }
  return Array.from(byPackage.values(), ({ name, entries }) => ({
    name,
    branches: entries.map((entry) => toBranch(entry, ecosystem)),
    details: () => toDetails(record, entries),
  }));
}

/** Not yet, if the date is still to come; and not at all for the year 1, which is how Go's JSON writes no date. */
function isWithdrawn({ withdrawn = "" }: OsvRecord): boolean {
  const time = Date.parse(withdrawn);
  return time > 0 && time <= Date.now();
}

function toBranch(entry: OsvAffected, { name, ordering, release: hasReleases }: Ecosystem): Branch {
  const ranges = entry.ranges.filter(({ type }) => type === "ECOSYSTEM" || type === "SEMVER");
  const intervals = ranges.flatMap(({ type, events }): Interval[] =>
    type === "SEMVER" && ordering !== semver
      ? toIntervals(events, semver).map((interval) => ({ ...interval, semver: true }))
      : toIntervals(events, ordering),
  );
  // Most of OSV's bulk is lists of versions that only spell out the ranges.
  const ranged = [{ intervals, versions: [] }];
  const versions = entry.versions.filter(
    (version) => matcherFor(ordering, version).judge(ranged).status !== "affected",
  );
  const release = hasReleases && entry.package?.ecosystem.slice(name.length + 1);
  const isOpaque = intervals.length === 0 && versions.length === 0;
  return { ...(release ? { release } : {}), intervals, versions, ...(isOpaque ? { opaque: true } : {}) };
}

function toDetails(record: OsvRecord, entries: readonly OsvAffected[]): Details {
  const { id, aliases, upstream, database_specific: specific } = record;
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
    cves: [...new Set([id, ...aliases, ...upstream].flatMap((name) => /\bCVE-\d{4}-\d{4,}$/.exec(name) ?? []))],
    summary: excerpt(record.summary || record.details || "", MAX_SUMMARY_CHARS),
    malicious:
      [id, ...aliases].some((name) => name.startsWith("MAL-")) ||
      (specific?.cwe_ids.includes(EMBEDDED_MALICIOUS_CODE) ?? false),
    informational: entries.map((entry) => entry.database_specific?.informational).find(Boolean) ?? null,
    scores: [...vectors].flatMap((vector) => scoreVector(vector, id) ?? []).sort(newestStandardFirst),
    rating: words.map((word) => RATINGS.get(word?.toLowerCase() ?? "")).find(Boolean) ?? null,
    published: record.published ?? null,
    modified: record.modified ?? null,
    references: [...new Set(references)].slice(0, MAX_REFERENCES),
  };
}

function newestStandardFirst(a: Score, b: Score): number {
  return Number(b.version) - Number(a.version);
}
