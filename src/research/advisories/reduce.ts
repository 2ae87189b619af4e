import type { Ecosystem } from "../../versions/ecosystems.ts";
import { semver } from "../../versions/semver.ts";
import { ratingsOf, toDetails } from "./details.ts";
import { toIntervals } from "./intervals.ts";
import type { Branch, Details, Interval, Listing } from "./listing.ts";
import { matcherFor } from "./match.ts";
import type { OsvAffected, OsvRecord } from "./osv-record.ts";
import { byPackage, releaseOf, symbolsOf, UNORDERED } from "./record-packages.ts";
import type { WholeRecord } from "./records/whole-record.ts";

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
      symbols: [...new Set(entries.flatMap(symbolsOf))],
      ratings: ratingsOf(record, entries),
    })),
    text: () => record.details?.trim() ?? "",
  };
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
