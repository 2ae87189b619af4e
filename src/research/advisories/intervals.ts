import { parseVersion } from "../../versions/exact-version.ts";
import type { Ordering } from "../../versions/ordering.ts";
import type { Interval } from "./listing.ts";
import type { OsvEvent } from "./osv-record.ts";

interface Event {
  kind: "introduced" | "fixed" | "last_affected" | "limit";
  version: string;
}

const KINDS = ["introduced", "fixed", "last_affected", "limit"] as const;

/**
 * The spans of versions that one OSV range marks as affected. The schema has events sorted and then walked; where one
 * of them is no version, they are walked as written, and the span that it bounds is later reported as undecided.
 */
export function toIntervals(osvEvents: readonly OsvEvent[], ordering: Ordering): Interval[] {
  const events = osvEvents.flatMap((event) =>
    KINDS.flatMap((kind): Event[] => (event[kind] === undefined ? [] : [{ kind, version: event[kind].trim() }])),
  );
  const steps = events.filter(({ kind }) => kind !== "limit");
  const limits = events.filter(({ kind }) => kind === "limit");
  const intervals = walk(inOrder(steps, ordering) ?? steps.map((event) => [event]));
  const limit = inOrder(limits, ordering)?.at(-1)?.[0]?.version;
  return limit === undefined ? intervals : intervals.flatMap((interval) => capped(interval, limit, ordering));
}

/** Ascending, with the events of one version together. */
function inOrder(events: readonly Event[], ordering: Ordering): Event[][] | undefined {
  const first = events.filter(isFromTheStart);
  const others = events
    .filter((event) => !isFromTheStart(event))
    .map((event) => ({ event, parsed: parseVersion(ordering, event.version) }));
  if (others.some(({ parsed }) => parsed === undefined)) return undefined;
  others.sort((a, b) => ordering.compare(a.parsed, b.parsed));

  const groups = first.length > 0 ? [first] : [];
  for (const [at, { event, parsed }] of others.entries()) {
    if (at > 0 && ordering.compare(others[at - 1]?.parsed, parsed) === 0) groups.at(-1)?.push(event);
    else groups.push([event]);
  }
  return groups;
}

function isFromTheStart({ kind, version }: Event): boolean {
  return kind === "introduced" && version === "0";
}

function walk(groups: Event[][]): Interval[] {
  const intervals: Interval[] = [];
  let open: Interval | undefined;
  // At one version, a span may end and the next begin, in whichever order the record has them.
  const takeNext = (group: Event[]): Event | undefined => {
    const at = group.findIndex(({ kind }) => (kind === "introduced") === (open === undefined));
    return at < 0 ? undefined : group.splice(at, 1)[0];
  };
  for (const group of groups) {
    for (let event = takeNext(group); event; event = takeNext(group)) {
      if (open) {
        open[event.kind] = event.version;
        open = undefined;
      } else {
        open = isFromTheStart(event) ? {} : { introduced: event.version };
        intervals.push(open);
      }
    }
  }
  return intervals;
}

function capped(interval: Interval, limit: string, ordering: Ordering): Interval[] {
  const order = (bound: string | undefined): number | undefined => {
    const parsed = bound === undefined ? undefined : parseVersion(ordering, bound);
    return parsed === undefined ? undefined : ordering.compare(parsed, ordering.parse(limit));
  };
  const { introduced, fixed, last_affected } = interval;
  if ((order(introduced) ?? -1) >= 0) return [];
  const endsFirst = (order(fixed) ?? 1) <= 0 || (order(last_affected) ?? 1) < 0;
  return [endsFirst ? interval : { introduced, limit }];
}
