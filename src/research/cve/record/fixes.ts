import { suffixAfter } from "../../../versions/product.ts";
import { type Release, shareScheme } from "../../../versions/product-release.ts";
import { spellingOf, USUAL_SPELLING } from "../../../versions/product-spellings.ts";
import { nameKey, productKey, vendorKey } from "../names.ts";
import type { Affected } from "../schema.ts";
import { fitOf } from "./fit.ts";
import { groupBy } from "./group-by.ts";
import { type Range, rangeOf } from "./range.ts";
import { reread } from "./reread.ts";

/**
 * The rows of one record as they are shown and judged: with the ranges that their authors meant, and without any fix
 * that the record itself lists as affected. It runs on each read, so that it also corrects what a mirror has stored.
 */
export function withSoundFixes(affected: Affected[]): Affected[] {
  const rows = reread(affected);
  if (rows.length < 2 || !rows.some(hasFix)) return rows;
  const unsound = new Set<Affected>();
  for (const group of byProduct(rows)) {
    if (group.length < 2 || !group.some(hasFix)) continue;
    const spelling = spellingOf(`${group[0]?.vendor}:${group[0]?.product}`);
    const read = (row: Affected): Range => rangeOf(row, spelling);
    for (const row of group.filter(hasFix)) {
      const mayList = (other: Affected): boolean =>
        other !== row && (spelling !== USUAL_SPELLING || !plainlyMisses(other, row.fixed));
      const others = group.filter(mayList);
      const isUnsound =
        others.some(({ bounds, condition }) => bounds?.exactly === row.fixed && condition === row.condition) ||
        (others.length > 0 && hasUnsoundFix(read(row), others.map(read)));
      if (isUnsound) unsound.add(row);
    }
  }
  return unsound.size === 0 ? rows : rows.map((row) => (unsound.has(row) ? { ...row, fixed: null } : row));
}

/** `ranges` are all that one record gives for the product. */
export function hasUnsoundFix(range: Range, ranges: readonly Range[]): boolean {
  const { fixed } = range.row;
  if (fixed === null) return false;
  const fix = range.limits?.end?.release;
  const lists = (other: Range): boolean =>
    fix ? fitOf(other, fix) === "inside" || isUpdateOf(fix, other) : other.row.bounds?.exactly === fixed;
  return ranges.some((other) => other !== range && !areApart(range, other) && lists(other));
}

/** Most rows are of another branch, which their first numbers show. Reading them in full would slow every look-up. */
function plainlyMisses({ bounds }: Affected, fixed: string): boolean {
  if (!bounds || bounds.below === fixed) return true;
  const start = bounds.at_least ?? bounds.above ?? bounds.exactly;
  const end = bounds.below ?? bounds.at_most ?? bounds.exactly;
  return (start !== undefined && startsLower(fixed, start)) || (end !== undefined && startsLower(end, fixed));
}

function startsLower(a: string, b: string): boolean {
  const [left, right] = [a.split("."), b.split(".")];
  const fork = left.findIndex((part, at) => Number(part) !== Number(right[at]));
  return Number.parseInt(left[fork] ?? "", 10) < Number.parseInt(right[fork] ?? "", 10);
}

/** If 6.0 SP1 is affected, the flaw was not mended in 6.0. */
function isUpdateOf(fix: Release, { limits }: Range): boolean {
  const listed = limits?.isExact ? limits.end?.release : undefined;
  return !!listed && shareScheme(fix, listed) && suffixAfter(fix.parts, listed.parts) === "update";
}

/** The fix of Jenkins LTS lies within the range of the weekly releases, and is a fix all the same. */
function areApart({ row, variant }: Range, other: Range): boolean {
  if (variant.key === other.variant.key) return false;
  if (variant.edition !== undefined && variant.edition !== "-") return variant.edition !== other.variant.edition;
  if (variant.edition === "-" && other.variant.edition !== undefined) return other.variant.edition !== "-";
  return row.source === other.row.source && variant.key !== "" && other.variant.key !== "";
}

function hasFix(row: Affected): row is Affected & { fixed: string } {
  return row.fixed !== null;
}

/** NVD and the issuer spell one product differently, and where each names just one it is the same. */
function byProduct(rows: readonly Affected[]): Affected[][] {
  const [nvd = [], issuer = []] = ["nvd", "cna"].map((author) =>
    groupBy(
      rows.filter(({ source }) => source === author),
      ({ vendor, product }) => `${vendor}:${product}`,
    ),
  );
  if (nvd.length === 0 || issuer.length === 0) return [...nvd, ...issuer];
  if (nvd.length === 1 && issuer.length === 1) return [[...rows]];
  const keyOf = ([row]: Affected[]): string =>
    row?.source === "cna" ? productKey(row.product, vendorKey(row.vendor)) : nameKey(row?.product ?? "");
  return groupBy([...nvd, ...issuer], keyOf).map((same) => same.flat());
}
