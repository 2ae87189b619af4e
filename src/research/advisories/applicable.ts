import { worded } from "../../core/message.ts";
import type { Ordering } from "../../versions/ordering.ts";
import type { Listing } from "./listing.ts";
import { allSpans, matcherFor } from "./match.ts";
import { groupAliases, type Hit, mergeGroup } from "./merge.ts";
import type { Advisory, UndecidedAdvisory } from "./schema.ts";

interface Applicable {
  affected: Advisory[];
  undecided: UndecidedAdvisory[];
}

/** The merged advisories that apply to one version of a package, or with null to any version. */
export function applicableTo(listings: readonly Listing[], ordering: Ordering, version: string | null): Applicable {
  const result: Applicable = { affected: [], undecided: [] };
  if (listings.length === 0) return result;
  const matcher = version === null ? undefined : matcherFor(ordering, version);
  const hits: Hit[] = [];
  for (const { branches, details } of listings) {
    const verdict = matcher?.judge(branches) ?? { status: "affected", spans: allSpans(branches) };
    if (verdict.status === "affected") hits.push({ details: details(), spans: verdict.spans });
    if (verdict.status === "undecided")
      hits.push({ details: details(), spans: allSpans(branches), doubt: verdict.reason });
  }
  for (const group of groupAliases(hits)) {
    const reason = group.every(({ doubt }) => doubt) ? group[0]?.doubt : undefined;
    if (reason) result.undecided.push({ ...mergeGroup(group, ordering), ...worded("reason", reason) });
    else result.affected.push(mergeGroup(group.map(withoutDoubtfulSpans), ordering));
  }
  return result;
}

/** An undecided alias still lends its ids and scores, but not a fix that may belong to another line. */
function withoutDoubtfulSpans(hit: Hit): Hit {
  return hit.doubt ? { ...hit, spans: [] } : hit;
}
