import type { Message } from "../../core/message.ts";
import { notAVersion, parseVersion } from "../../versions/exact-version.ts";
import type { Ordering } from "../../versions/ordering.ts";
import { semver } from "../../versions/semver.ts";
import type { Branch, Interval } from "./listing.ts";
import { messages } from "./messages.ts";

/** The part of a listing that holds a version: an interval, or the record's own list of versions. */
export interface Span {
  release?: string;
  interval?: Interval;
  versions?: string[];
}

export type Verdict =
  { status: "affected"; spans: Span[] } | { status: "undecided"; reason: Message } | { status: "clear" };

interface Matcher {
  /** Why this version cannot be compared with any range; undefined if it can. */
  fault: Message | undefined;
  judge(branches: readonly Branch[]): Verdict;
}

/** Decides for one version. Whatever cannot be compared is undecided, and never clear. */
export function matcherFor(ordering: Ordering, version: string): Matcher {
  const parsed = parseVersion(ordering, withoutTagPrefix(version));
  const fault = parsed === undefined ? notAVersion(version) : undefined;
  const builtFrom = parsed === undefined ? undefined : (ordering.releaseOf?.(parsed) ?? parsed);

  function holds(interval: Interval): boolean | undefined {
    const rules: Ordering = interval.semver ? semver : ordering;
    const own = rules === ordering ? parsed : parseVersion(rules, version);
    if (own === undefined) return undefined;
    const test = (bound: string | undefined, passes: (order: number) => boolean): boolean | undefined => {
      if (bound === undefined) return true;
      const other = parseVersion(rules, withoutTagPrefix(bound));
      return other === undefined ? undefined : passes(rules.compare(own, other));
    };
    const { introduced, fixed, limit, last_affected } = interval;
    const beforeEnd =
      last_affected === undefined
        ? test(fixed ?? limit, (order) => order < 0)
        : test(last_affected, (order) => order <= 0 || isSame(last_affected));
    if (beforeEnd === false) return false;
    const afterStart = test(introduced, (order) => order >= 0);
    return afterStart && beforeEnd;
  }

  /** A build, such as 2.1.0+cpu, also counts as the release that it was made from. */
  function isSame(listed: string): boolean {
    if (listed === version) return true;
    const other = parsed === undefined ? undefined : parseVersion(ordering, withoutTagPrefix(listed));
    if (other === undefined) return false;
    return ordering.compare(builtFrom, other) === 0 || (builtFrom !== parsed && ordering.compare(parsed, other) === 0);
  }

  function judge(branches: readonly Branch[]): Verdict {
    const spans: Span[] = [];
    let doubt = fault;
    for (const { release, intervals, versions, opaque } of branches) {
      if (opaque) doubt ??= messages.no_comparable_versions();
      for (const interval of intervals) {
        const isInside = holds(interval);
        if (isInside) spans.push({ release, interval });
        if (isInside === undefined) doubt ??= messages.range_not_comparable({ range: describeBounds(interval) });
      }
      if (versions.some(isSame)) spans.push({ release, versions: [version] });
    }
    if (spans.length > 0) return { status: "affected", spans };
    return doubt !== undefined && branches.length > 0 ? { status: "undecided", reason: doubt } : { status: "clear" };
  }

  return { fault, judge };
}

/** Some records give a release by its tag, "v6.4.0", which Maven's order would put below every number. */
function withoutTagPrefix(version: string): string {
  return version.startsWith("v") ? version.replace(/^v(?=\d+\.\d)/, "") : version;
}

/** Everything that a listing marks as affected, for a question that names no version. */
export function allSpans(branches: readonly Branch[]): Span[] {
  return branches.flatMap(({ release, intervals, versions }): Span[] => [
    ...intervals.map((interval) => ({ release, interval })),
    ...(versions.length > 0 ? [{ release, versions }] : []),
  ]);
}

const MAX_VERSIONS_SHOWN = 5;

/** ">= 2.0, < 2.15.0", or for a distribution "12: < 3.0.11-1". */
export function describeSpan({ release, interval, versions = [] }: Span): string {
  const more = versions.length > MAX_VERSIONS_SHOWN ? ` and ${versions.length - MAX_VERSIONS_SHOWN} more` : "";
  const text = interval
    ? (describeBounds(interval) ?? "all versions")
    : `= ${versions.slice(0, MAX_VERSIONS_SHOWN).join(", ")}${more}`;
  return release ? `${release}: ${text}` : text;
}

/** Null for an interval that is open at both ends. */
function describeBounds({ introduced, fixed, last_affected, limit }: Interval): string | null {
  const below = fixed ?? limit;
  const bounds = [introduced && `>= ${introduced}`, below && `< ${below}`, last_affected && `<= ${last_affected}`];
  return bounds.filter(Boolean).join(", ") || null;
}
