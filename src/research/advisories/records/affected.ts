import { ECOSYSTEMS, type Ecosystem, packageKey } from "../../../versions/ecosystems.ts";
import { compareVersions } from "../../../versions/ordering.ts";
import { trueFixOf } from "../fixes.ts";
import { allSpans, describeSpan, type Span } from "../match.ts";
import { fixesOf } from "../merge.ts";
import { ratingAmong } from "../rating.ts";
import type { AffectedPackage } from "../schema.ts";
import type { RecordPackage, WholeRecord } from "./whole-record.ts";

/** One range of one package, as a CVE's record lists it. */
export interface PackageRange {
  ecosystem: string;
  name: string;
  range: string;
  fixed: string | null;
}

/** What one record says of one package in one release. */
interface Entry extends RecordPackage {
  release: string | undefined;
  known: Ecosystem | undefined;
}

const BY_NAME = new Map(ECOSYSTEMS.map((ecosystem) => [ecosystem.name, ecosystem]));
const NO_VERSIONS = "unknown versions";

/** Each package that these records name, once for each release. Those of languages come before distributions' own. */
export function affectedPackages(records: readonly WholeRecord[]): Map<string, AffectedPackage> {
  return new Map(Array.from(entriesByPackage(records), ([key, entries]) => [key, toAffected(entries)]));
}

/** The same, with a row for each range. */
export function packageRanges(records: readonly WholeRecord[]): Map<string, PackageRange[]> {
  return new Map(
    Array.from(entriesByPackage(records), ([key, entries]) => {
      const rows = entries.flatMap(rangesOf).map((range) => ({ ...nameOf(entries), ...range }));
      const known = rows.filter(({ range }) => range !== NO_VERSIONS);
      return [key, [...new Map((known.length > 0 ? known : rows).map((row) => [row.range, row])).values()]];
    }),
  );
}

function entriesByPackage(records: readonly WholeRecord[]): Map<string, Entry[]> {
  const entries = records.flatMap(({ packages }) => packages.flatMap(byRelease)).sort(languagesFirst);
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { ecosystem, release, known, name } = entry;
    const key = `${ecosystem}:${release ?? ""} ${known ? packageKey(known, name) : name}`;
    groups.set(key, [...(groups.get(key) ?? []), entry]);
  }
  return groups;
}

function byRelease(one: RecordPackage): Entry[] {
  return Array.from(new Set(one.branches.map(({ release }) => release)), (release) => ({
    ...one,
    release,
    known: BY_NAME.get(one.ecosystem),
    branches: one.branches.filter((branch) => branch.release === release),
  }));
}

/** Within an ecosystem and release the records' own order stays, in which the main package is usually first. */
function languagesFirst(a: Entry, b: Entry): number {
  const rank = ({ known }: Entry): number => (known && !known.release ? 0 : 1);
  if (rank(a) === 0 || rank(b) === 0) return rank(a) - rank(b);
  return `${a.ecosystem}:${a.release}`.localeCompare(`${b.ecosystem}:${b.release}`, "en", { numeric: true });
}

function nameOf(entries: readonly Entry[]): Pick<PackageRange, "ecosystem" | "name"> {
  const { ecosystem, release, name } = entries[0] as Entry;
  return { ecosystem: release ? `${ecosystem}:${release}` : ecosystem, name };
}

function toAffected(entries: readonly Entry[]): AffectedPackage {
  const { known, release } = entries[0] as Entry;
  const ranges = entries.flatMap(rangesOf);
  const ascending = (a: string, b: string): number => (known && compareVersions(known.ordering, a, b)) ?? 0;
  return {
    ...nameOf(entries),
    ranges: [...new Set(ranges.map(({ range }) => range))].filter((range) => range !== NO_VERSIONS),
    fixed: [...new Set(ranges.flatMap(({ fixed }) => fixed ?? []))].sort(ascending),
    symbols: [...new Set(entries.flatMap(({ symbols }) => symbols ?? []))],
    distribution_rating: ratingAmong(entries, [release]),
  };
}

function rangesOf(entry: Entry): Pick<PackageRange, "range" | "fixed">[] {
  const spans = allSpans(entry.branches);
  if (spans.length === 0) return [{ range: NO_VERSIONS, fixed: null }];
  return spans.map((span) => ({ range: describeSpan({ ...span, release: undefined }), fixed: fixOf(span, entry) }));
}

/** Where the versions cannot be compared, the record is taken at its word. */
function fixOf(span: Span, { known, branches }: Entry): string | null {
  if (!known) return span.interval?.fixed ?? null;
  return fixesOf(trueFixOf(span, branches, known.ordering), known.ordering)[0] ?? null;
}
