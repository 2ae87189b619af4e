import { type Release, readRelease } from "../../../versions/product-release.ts";
import { USUAL_SPELLING } from "../../../versions/product-spellings.ts";
import { SERIES } from "../record/bounds.ts";
import { type Fit, fitOf } from "../record/fit.ts";
import type { Range } from "../record/range.ts";
import { isInSeries, isWholeVersion } from "./whole-version.ts";

/** All the versions that start with the same numbers. */
export interface Series {
  first: Release;
  /** Stands above every version of the series, and below the next. */
  last: Release;
  isWildcard: boolean;
  /** Whether what was typed can also be the name of its first release, as 6.4 can, and 9 or 2.x cannot. */
  mayBeFirstRelease: boolean;
}

/** Undefined if the product's own ranges show that it is a whole version. */
export function seriesOf(version: Release, ranges: readonly Range[]): Series | undefined {
  const isWildcard = version.rest.endsWith(".*");
  if (!isWildcard && (version.rest !== "" || isWholeVersion(version, ranges))) return undefined;
  const start = version.text.replace(SERIES, "");
  const [first, last] = [start, `${start}.*`].map((text) => readRelease(text, USUAL_SPELLING));
  if (!first || !last) return undefined;
  const { prefix, numbers } = version;
  return {
    first: { ...first, prefix },
    last: { ...last, prefix },
    isWildcard,
    mayBeFirstRelease: !isWildcard && numbers.length > 1,
  };
}

/** `inside` if the range holds the whole series, or the release that goes by its name. */
export function fitOfSeries(range: Range, series: Series): Fit {
  const [first, last] = [fitOf(range, series.first), fitOf(range, series.last)];
  const namesIt = !series.isWildcard && range.limits?.isExact;
  if (first === "inside" && (last === "inside" || series.mayBeFirstRelease || namesIt)) return "inside";
  if (first === "inside" || last === "inside") return "unsure";
  const start = range.limits?.start?.release;
  if (start && isInSeries(start, series.first)) return "unsure";
  return first === "outside" ? last : first;
}
