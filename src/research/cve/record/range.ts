import { compareReleases, orderOf, type Release, readRelease, shareScheme } from "../../../versions/product-release.ts";
import type { Spelling } from "../../../versions/product-spellings.ts";
import type { Affected, Bounds } from "../schema.ts";
import { SERIES } from "./bounds.ts";
import { parseCpe } from "./cpe.ts";
import { type Variant, variantOf } from "./variant.ts";
import { parseWrittenRange } from "./written-range.ts";

/** A row, read once so that many versions can be tried against it. */
export interface Range {
  row: Affected;
  /** Undefined where the row gives no range that can be read. */
  limits: Limits | undefined;
  /** The issuer does not say whether the versions within the limits are affected. */
  isTentative: boolean;
  /** The update field of NVD's CPE: "*" is any update, and "-" is none. An issuer leaves that open. */
  update: string | undefined;
  /** "9" of an issuer's "Red Hat Enterprise Linux 9", whose "all versions" means all of that series. */
  series: readonly number[] | undefined;
  variant: Variant;
  spelling: Spelling;
}

export interface Limits {
  start?: Limit;
  end?: Limit;
  /** The row names one version, which is both its start and its end. */
  isExact: boolean;
}

export interface Limit {
  written: string;
  /** Undefined if it is no version, such as a commit. */
  release: Release | undefined;
  isIncluded: boolean;
}

const TENTATIVE = / \((?:status unknown|not stated)\)$/;

export function rangeOf(row: Affected, spelling: Spelling): Range {
  const cpe = row.cpe === null ? undefined : parseCpe(row.cpe);
  const isTentative = row.bounds === null && TENTATIVE.test(row.range);
  const bounds = isTentative ? parseWrittenRange(row.range.replace(TENTATIVE, "")) : row.bounds;
  const limits = bounds ? limitsOf(bounds, spelling) : undefined;
  // The 2022 of "Visual Studio 2022 version 17.7" is no series, and a range with a start needs none.
  const isOpen = (row.bounds?.at_least ?? row.bounds?.above ?? row.bounds?.exactly) === undefined;
  const [, series] = (row.source === "cna" && cpe && isOpen && / (\d+(?:\.\d+)*)(?: |$)/.exec(row.product)) || [];
  return {
    row,
    limits: limits && !isInverted(limits) ? limits : undefined,
    isTentative,
    update: row.source === "nvd" ? cpe?.update : undefined,
    series: series && `${cpe?.version}.`.startsWith(`${series}.`) ? series.split(".").map(Number) : undefined,
    variant: variantOf(row, cpe),
    spelling,
  };
}

/** Every version that the range names. */
export function releasesOf({ limits }: Range): Release[] {
  return [limits?.isExact ? undefined : limits?.start?.release, limits?.end?.release].filter((release) => !!release);
}

/** Whether a range runs from one numbering scheme into the next, as from 3.2 to 2026.1, and so puts both in order. */
export function spansSchemes({ start, end }: Limits): boolean {
  const [from, to] = [start?.release, end?.release];
  return !!from && !!to && from.prefix === to.prefix && !shareScheme(from, to);
}

function limitsOf({ at_least, above, below, at_most, exactly }: Bounds, spelling: Spelling): Limits {
  const limit = (written: string | undefined, isIncluded: boolean): Limit | undefined =>
    written === undefined ? undefined : { written, release: readRelease(written, spelling), isIncluded };
  const isExact = exactly !== undefined && !SERIES.test(exactly);
  const start = limit((exactly ?? at_least)?.replace(SERIES, ""), true) ?? limit(above, false);
  return {
    // "From 0" is no start at all, whatever the scheme of the end.
    start: !isExact && start?.isIncluded && /^0(\.0)*$/.test(start.written) ? undefined : start,
    end: limit(below, false) ?? limit(exactly ?? at_most, true),
    isExact,
  };
}

/** A range that ends before it starts is a slip, and must not read as "no version is affected". */
function isInverted(limits: Limits): boolean {
  const [start, end] = [limits.start?.release, limits.end?.release];
  if (limits.isExact || !start || !end) return false;
  const order = spansSchemes(limits) ? compareReleases(start, end) : (orderOf(start, end) ?? -1);
  return order > 0;
}
