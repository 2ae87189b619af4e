import { withoutUpdate } from "../../../versions/product.ts";
import type { Affected, Bounds } from "../schema.ts";
import { compare, SERIES } from "./bounds.ts";
import { parseCpe } from "./cpe.ts";

/** Whether the row covers the version. Undefined where the two cannot be compared. */
export function holds(row: Affected, version: string): boolean | undefined {
  const { bounds, source, cpe } = row;
  const series = seriesNamed(row);
  if (series !== undefined) {
    if (isInSeries(version, series) === false) return false;
    // Such a row's bounds may be those of a package that the product ships.
    if (Object.values(bounds ?? {}).some((bound) => !isInSeries(bound, series))) return undefined;
  }
  if (bounds === null || isInverted(bounds)) return undefined;
  if (isWithin(bounds, version)) return true;

  // "9.6p1" against an end of "9.6". A CPE says whether its version covers the updates; an issuer leaves that open.
  const release = withoutUpdate(version);
  const isBelowEnd = isWithin({ below: bounds.below }, version);
  if (release !== version && isBelowEnd && isWithin({ ...bounds, below: undefined }, release)) {
    if (source === "cna") return undefined;
    if (parseCpe(cpe ?? "")?.update === "*") return true;
  }
  return isWithin(bounds, version);
}

/** "9" of an issuer's "Red Hat Enterprise Linux 9", whose "all versions" means all of that series. */
function seriesNamed({ source, product, cpe }: Affected): string | undefined {
  const [, series] = (source === "cna" && / (\d+(?:\.\d+)*)(?: |$)/.exec(product)) || [];
  return series && isInSeries(parseCpe(cpe ?? "")?.version ?? "", series) ? series : undefined;
}

function isInSeries(version: string, series: string): boolean | undefined {
  return isWithin({ at_least: series, at_most: `${series}.*` }, version);
}

/** A range that ends before it starts is a slip, and must not read as "no version is affected". */
function isInverted({ at_least, above, below, at_most }: Bounds): boolean {
  const [start, end] = [at_least ?? above, below ?? at_most];
  return start !== undefined && end !== undefined && (compare(start.replace(SERIES, ""), end) ?? 0) > 0;
}

function isWithin({ at_least, above, below, at_most, exactly }: Bounds, version: string): boolean | undefined {
  if (exactly?.toLowerCase() === version.toLowerCase()) return true;
  const side = (bound: string | undefined, accepts: (order: number) => boolean): boolean | undefined => {
    if (bound === undefined) return true;
    const order = compare(version, bound);
    return order === undefined ? undefined : accepts(order);
  };
  const sides = [
    side(at_least?.replace(SERIES, ""), (order) => order >= 0),
    side(above, (order) => order > 0),
    side(below, (order) => order < 0),
    side(at_most, (order) => order <= 0),
    side(exactly, (order) => order === 0),
  ];
  if (sides.includes(false)) return false;
  return sides.includes(undefined) ? undefined : true;
}
