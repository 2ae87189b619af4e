import type { Score, Severity } from "../../core/score.ts";
import { excerpt } from "../../core/text.ts";
import { grantKey } from "../../core/tool.ts";
import { ECOSYSTEMS, type Ecosystem, packageKey } from "../../versions/ecosystems.ts";
import type { Ordering } from "../../versions/ordering.ts";
import { semver } from "../../versions/semver.ts";
import { scoreVector } from "./cvss.ts";
import { toIntervals } from "./intervals.ts";
import type { Branch, Details, Interval, Listing } from "./listing.ts";
import { matcherFor } from "./match.ts";
import type { OsvAffected, OsvRecord } from "./osv-record.ts";
import { ratingWord } from "./rating.ts";
import { cveIn } from "./records/id.ts";
import type { WholeRecord } from "./records/whole-record.ts";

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

/** For an ecosystem whose versions vigia cannot compare. Its ranges are shown as they are written. */
const UNORDERED: Ordering = { parse: () => undefined, compare: () => 0 };

interface PackageEntries {
  ecosystem: Ecosystem;
  name: string;
  entries: OsvAffected[];
}

/** One listing for each package of this ecosystem that the record names. A withdrawn record has none. */
export function toListings(record: OsvRecord, ecosystem: Ecosystem): Listing[] {
  if (isWithdrawn(record)) return [];
  return byPackage(record)
    .filter((one) => one.ecosystem.name === ecosystem.name)
    .map(({ name, entries }) => ({
      name,
      branches: entries.map((entry) => toBranch(entry, ecosystem)),
      details: () => toDetails(record, entries),
    }));
}

/** The packages' branches and the details are worked out when they are read, as a sync has most of them in listings. */
export function toWholeRecord(record: OsvRecord): WholeRecord {
  let details: Details | undefined;
  return {
    get details() {
      details ??= toDetails(record, record.affected);
      return details;
    },
    withdrawn: isWithdrawn(record) ? (record.withdrawn ?? null) : null,
    packages: byPackage(record).map(({ ecosystem, name, entries }) => ({
      ecosystem: ecosystem.name,
      name,
      get branches() {
        return entries.map((entry) => toBranch(entry, ecosystem));
      },
      symbols: orNothing([...new Set(entries.flatMap(symbolsOf))]),
      ratings: ratingsOf(record, entries),
    })),
    text: () => record.details?.trim() ?? "",
  };
}

function byPackage({ affected }: OsvRecord): PackageEntries[] {
  const groups = new Map<string, PackageEntries>();
  for (const entry of affected) {
    if (!entry.package?.name) continue;
    const ecosystem = ecosystemOf(entry);
    const key = `${ecosystem.name} ${packageKey(ecosystem, entry.package.name)}`;
    const group = groups.get(key) ?? { ecosystem, name: entry.package.name, entries: [] };
    group.entries.push(entry);
    groups.set(key, group);
  }
  return [...groups.values()];
}

function ecosystemOf(entry: OsvAffected): Ecosystem {
  const written = entry.package?.ecosystem ?? "";
  const [family] = written.split(":");
  return ECOSYSTEMS.find(({ name }) => name === family) ?? { name: written, nicknames: [], ordering: UNORDERED };
}

function releaseOf(entry: OsvAffected, { name, release }: Ecosystem): string | undefined {
  return (release && entry.package?.ecosystem.slice(name.length + 1)) || undefined;
}

/** Not yet, if the date is still to come; and not at all for the year 1, which is how Go's JSON writes no date. */
function isWithdrawn({ withdrawn = "" }: OsvRecord): boolean {
  const time = Date.parse(withdrawn);
  return time > 0 && time <= Date.now();
}

function toBranch(entry: OsvAffected, ecosystem: Ecosystem): Branch {
  const { ordering } = ecosystem;
  const ranges = entry.ranges.filter(({ type }) => type === "ECOSYSTEM" || type === "SEMVER");
  const intervals = ranges.flatMap(({ type, events }): Interval[] =>
    type === "SEMVER" && ordering !== semver
      ? toIntervals(events, semver).map((interval) => ({ ...interval, semver: true }))
      : toIntervals(events, ordering),
  );
  // Most of OSV's bulk is lists of versions that only spell out the ranges.
  const ranged = [{ intervals, versions: [] }];
  const versions = entry.versions.filter((version) =>
    ordering === UNORDERED ? intervals.length === 0 : matcherFor(ordering, version).judge(ranged).status !== "affected",
  );
  const release = releaseOf(entry, ecosystem);
  const isOpaque = intervals.length === 0 && versions.length === 0;
  return { ...(release ? { release } : {}), intervals, versions, ...(isOpaque ? { opaque: true } : {}) };
}

function toDetails(record: OsvRecord, entries: readonly OsvAffected[]): Details {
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

function ratingsOf(record: OsvRecord, entries: readonly OsvAffected[]): Details["ratings"] {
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
  return orNothing(ratings);
}

/** Red Hat's errata give theirs only by linking to its meaning. */
function redHatRating({ references }: OsvRecord, { name }: Ecosystem): string | undefined {
  if (name !== "Red Hat") return undefined;
  return references
    .map(({ url = "" }) => ratingWord(/\/updates\/classification\/?#(\w+)$/.exec(url)?.[1]))
    .find(Boolean);
}

function symbolsOf({ ecosystem_specific: specific }: OsvAffected): string[] {
  const { affected_functions = [], affects, symbols = [], imports = [] } = specific ?? {};
  const imported = imports.flatMap(({ path, modules = [], symbols: names = [], attribute }) => {
    const members = attribute ? [attribute] : names;
    return (path ? [path] : modules).flatMap((owner) =>
      members.length > 0 ? members.map((member) => `${owner}.${member}`) : owner,
    );
  });
  return [...affected_functions, ...(affects?.functions ?? []), ...symbols, ...imported];
}

/** An empty list is left out of the mirror. */
function orNothing<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

function newestStandardFirst(a: Score, b: Score): number {
  return Number(b.version) - Number(a.version);
}
