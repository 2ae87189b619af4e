import type { Message } from "../../core/message.ts";
import { parseVersion } from "../../versions/exact-version.ts";
import { compareValues, compareVersions, type Ordering } from "../../versions/ordering.ts";
import type { Details } from "./listing.ts";
import { describeSpan, type Span } from "./match.ts";
import { ratingAmong } from "./rating.ts";
import type { Advisory } from "./schema.ts";

/** A record that applies, or that may: then `doubt` says why it could not be decided. */
export interface Hit {
  details: Details;
  spans: Span[];
  doubt?: Message;
}

/** Groups the records that are one flaw. Aliases are symmetric and transitive, so one shared id joins two groups. */
export function groupAliases<Item extends { details: Details }>(hits: readonly Item[]): Item[][] {
  const parents = new Map<string, string>();
  const rootOf = (id: string): string => {
    let root = id;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    return root;
  };
  for (const { details } of hits) {
    const root = rootOf(details.id);
    for (const other of details.aliases.map(rootOf)) if (other !== root) parents.set(other, root);
  }
  const groups = new Map<string, Item[]>();
  for (const hit of hits) {
    const root = rootOf(hit.details.id);
    groups.set(root, [...(groups.get(root) ?? []), hit]);
  }
  return [...groups.values()];
}

/** One advisory from a group, as yet without KEV and EPSS. */
export function mergeGroup(group: readonly Hit[], ordering: Ordering): Advisory {
  const records = group.toSorted(leadFirst).map(({ details }) => details);
  const spans = group.flatMap((hit) => hit.spans);
  const releases = spans.map(({ release }) => release);
  return {
    ...mergeDetails(records),
    ranges: [...new Set(spans.map(describeSpan))],
    fixed: fixesOf(spans, ordering),
    distribution_rating: ratingAmong(records, releases),
  };
}

/** All of an advisory that does not depend on the package. The first record leads. */
export function mergeDetails(records: readonly Details[]): Omit<Advisory, "ranges" | "fixed"> {
  const lead = records[0] as Details;
  const all = <Value>(pick: (details: Details) => Value[]): Value[] => [...new Set(records.flatMap(pick))];
  const scores = records
    .flatMap((record) => record.scores)
    .filter(({ vector }, at, others) => others.findIndex((other) => other.vector === vector) === at);
  const sortedTimes = (field: "published" | "modified"): string[] => records.flatMap((one) => one[field] ?? []).sort();
  return {
    id: lead.id,
    aliases: all(({ id, aliases }) => [id, ...aliases])
      .filter((id) => id !== lead.id)
      .sort(),
    url: osvPage(lead.id),
    summary: records.find(({ summary }) => summary)?.summary ?? "",
    malicious: records.some(({ malicious }) => malicious),
    informational: records.find(({ informational }) => informational)?.informational ?? null,
    severity: scores[0]?.severity ?? records.find(({ rating }) => rating)?.rating ?? null,
    scores,
    cves: all(({ cves }) => cves).map((id) => ({ id, epss: null, kev: null })),
    epss: null,
    kev: null,
    published: sortedTimes("published")[0] ?? null,
    modified: sortedTimes("modified").at(-1) ?? null,
    references: all(({ references }) => references).map((url) => ({ url })),
  };
}

export function osvPage(id: string): string {
  return `https://osv.dev/vulnerability/${id}`;
}

/** The fixed versions of these spans, ascending. A commit is never given as one. */
export function fixesOf(spans: readonly Span[], ordering: Ordering): string[] {
  const order = (a: string, b: string): number => compareVersions(ordering, a, b) ?? 0;
  return [...new Set(spans.flatMap(({ interval }) => interval?.fixed ?? []))]
    .filter((fixed) => parseVersion(ordering, fixed) !== undefined)
    .sort(order)
    .filter((fixed, at, sorted) => at === 0 || order(sorted[at - 1] ?? "", fixed) !== 0);
}

/** A record that certainly applies leads; among those GitHub's, which are reviewed and have a title and a score. */
function leadFirst(a: Hit, b: Hit): number {
  const rank = ({ details, doubt }: Hit): number => (doubt ? 2 : details.id.startsWith("GHSA-") ? 0 : 1);
  return rank(a) - rank(b) || compareValues(a.details.id, b.details.id);
}
