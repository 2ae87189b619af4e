import { applicableTo } from "../research/advisories/applicable.ts";
import type { Listing } from "../research/advisories/listing.ts";
import { allSpans, matcherFor } from "../research/advisories/match.ts";
import { fixesOf } from "../research/advisories/merge.ts";
import type { Advisory } from "../research/advisories/schema.ts";
import { compareVersions, type Ordering } from "../versions/ordering.ts";
import type { Finding } from "./schema.ts";

type Upgrade = Pick<Finding, "safe_version" | "best_version">;

/**
 * Where to go from an affected version. The candidates are the fixes that any advisory of the package names, which are
 * the only later versions known to exist. Each is judged against every advisory, as a fix may fall into another's range.
 */
export function findUpgrade(listings: readonly Listing[], ordering: Ordering, version: string): Upgrade {
  const candidates = fixesOf(allSpans(listings.flatMap(({ branches }) => branches)), ordering).filter(
    (fixed) => (compareVersions(ordering, fixed, version) ?? 0) > 0,
  );
  // What cannot be decided for the present version is reported as such, and would otherwise rule out every upgrade.
  const present = matcherFor(ordering, version);
  const decidable = listings.filter(({ branches }) => present.judge(branches).status !== "undecided");
  const safe = candidates.find((candidate) => {
    const { judge } = matcherFor(ordering, candidate);
    const isClear = listings.every(({ branches }) => judge(branches).status !== "affected");
    return isClear && decidable.every(({ branches }) => judge(branches).status === "clear");
  });
  if (safe !== undefined) return { safe_version: safe, best_version: null };
  return { safe_version: null, best_version: clearingMost(listings, ordering, version, candidates) };
}

/** Among those that clear equally many: the one that leaves the fewest, and then the lowest. */
function clearingMost(
  listings: readonly Listing[],
  ordering: Ordering,
  version: string,
  candidates: readonly string[],
): Upgrade["best_version"] {
  const current = applicableTo(listings, ordering, version).affected;
  const options = candidates.flatMap((candidate) => {
    const { affected, undecided } = applicableTo(listings, ordering, candidate);
    const remaining = [...affected, ...undecided];
    const remainingIds = new Set(remaining.flatMap(idsOf));
    const clears = current.filter((advisory) => !idsOf(advisory).some((id) => remainingIds.has(id))).length;
    if (clears === 0 || remaining.some(({ malicious }) => malicious)) return [];
    return [{ version: candidate, clears, remaining: remaining.map(({ id }) => id) }];
  });
  return options.sort((a, b) => b.clears - a.clears || a.remaining.length - b.remaining.length)[0] ?? null;
}

function idsOf({ id, aliases }: Advisory): string[] {
  return [id, ...aliases];
}
