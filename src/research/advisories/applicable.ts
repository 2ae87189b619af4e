import { worded } from "../../core/message.ts";
import type { Ordering } from "../../versions/ordering.ts";
import { trueFixOf } from "./fixes.ts";
import type { Branch, Listing } from "./listing.ts";
import { allSpans, matcherFor } from "./match.ts";
import { fixesOf, groupAliases, type Hit, mergeGroup } from "./merge.ts";
import type { Advisory, UndecidedAdvisory } from "./schema.ts";

interface Applicable {
  affected: Advisory[];
  undecided: UndecidedAdvisory[];
}

interface ListedHit extends Hit {
  branches: readonly Branch[];
}

/** The merged advisories that apply to one version of a package, or with null to any version. */
export function applicableTo(listings: readonly Listing[], ordering: Ordering, version: string | null): Applicable {
  const result: Applicable = { affected: [], undecided: [] };
  if (listings.length === 0) return result;
  const matcher = version === null ? undefined : matcherFor(ordering, version);
  const hits: ListedHit[] = [];
  for (const { branches, details } of listings) {
    const verdict = matcher?.judge(branches) ?? { status: "affected", spans: allSpans(branches) };
    if (verdict.status === "affected") hits.push({ details: details(), spans: verdict.spans, branches });
    if (verdict.status === "undecided")
      hits.push({ details: details(), spans: allSpans(branches), doubt: verdict.reason, branches });
  }
  for (const group of groupAliases(hits)) {
    const reason = group.every(({ doubt }) => doubt) ? group[0]?.doubt : undefined;
    if (reason) result.undecided.push({ ...merged(group, ordering), ...worded("reason", reason) });
    else result.affected.push(merged(group.map(withoutDoubtfulSpans), ordering));
  }
  return result;
}

function merged(group: readonly ListedHit[], ordering: Ordering): Advisory {
  const spans = group.flatMap(({ spans, branches }) => spans.flatMap((span) => trueFixOf(span, branches, ordering)));
  return { ...mergeGroup(group, ordering), fixed: fixesOf(spans, ordering) };
}

/** An undecided alias still lends its ids and scores, but not a fix that may belong to another line. */
function withoutDoubtfulSpans(hit: ListedHit): ListedHit {
  return hit.doubt ? { ...hit, spans: [] } : hit;
}
