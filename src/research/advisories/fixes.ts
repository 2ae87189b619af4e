import type { Ordering } from "../../versions/ordering.ts";
import type { Branch } from "./listing.ts";
import { matcherFor, type Span } from "./match.ts";

/** Far more than any record has, and an end to one whose ranges lead in a circle. */
const MAX_RANGES_FOLLOWED = 50;

/**
 * The span whose end truly fixes this one, if any does. A record may list the version that ends one range in another
 * range or among its versions, and such a version is never named as a fix.
 */
export function trueFixOf(span: Span, branches: readonly Branch[], ordering: Ordering): Span[] {
  const ofRelease = branches.filter(({ release }) => release === span.release);
  let current: Span | undefined = span;
  for (let step = 0; current?.interval?.fixed !== undefined && step < MAX_RANGES_FOLLOWED; step++) {
    const verdict = matcherFor(ordering, current.interval.fixed).judge(ofRelease);
    if (verdict.status !== "affected") return [current];
    current = verdict.spans.find(({ interval }) => interval?.fixed !== undefined);
  }
  return [];
}
