import { compareProductVersions, parseProductVersion, withoutUpdate } from "../../../versions/product.ts";
import type { Affected, Bounds } from "../schema.ts";

export function describeBounds({ at_least, above, below, at_most, exactly }: Bounds): string {
  if (exactly !== undefined) return exactly;
  const lower = at_least !== undefined ? `>= ${at_least}` : above !== undefined ? `> ${above}` : "";
  const upper = below !== undefined ? `< ${below}` : at_most !== undefined ? `<= ${at_most}` : "";
  return lower && upper ? `${lower}, ${upper}` : lower || upper || "all versions";
}

/** Whether the range holds the version. Undefined where the two cannot be compared. */
export function holds({ bounds, source, cpe }: Affected, version: string): boolean | undefined {
  if (bounds === null) return undefined;
  if (bounds.exactly?.toLowerCase() === version.toLowerCase()) return true;
  // A CPE whose update field is "*" covers every update of its version.
  const release = source === "nvd" && cpe?.split(/(?<!\\):/)[6] === "*" ? withoutUpdate(version) : version;
  const orders = (bound: string): number[] | undefined => {
    const [whole, base] = [compare(version, bound), compare(release, bound)];
    return whole === undefined || base === undefined ? undefined : [whole, base];
  };
  const sides = [
    side(bounds.at_least, (bound) => orders(bound.replace(SERIES, ""))?.some((order) => order >= 0)),
    side(bounds.above, (bound) => orders(bound)?.every((order) => order > 0)),
    side(bounds.below, (bound) =>
      orders(bound)
        ?.slice(0, 1)
        .every((order) => order < 0),
    ),
    side(bounds.at_most, (bound) => orders(bound)?.some((order) => order <= 0)),
    side(bounds.exactly, (bound) => orders(bound)?.includes(0)),
  ];
  if (sides.includes(false)) return false;
  return sides.includes(undefined) ? undefined : true;
}

/** The end of "6.1.*" or "6.1.x". */
export const SERIES = /\.[*x]$/i;

function side(bound: string | undefined, test: (bound: string) => boolean | undefined): boolean | undefined {
  return bound === undefined ? true : test(bound);
}

export function compare(a: string, b: string): number | undefined {
  const [left, right] = [parseProductVersion(a), parseProductVersion(b)];
  return left && right && compareProductVersions(left, right);
}
