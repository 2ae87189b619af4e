import { compareProductVersions, parseProductVersion } from "../../../versions/product.ts";
import type { Affected, Bounds } from "../schema.ts";

export function describeBounds({ at_least, above, below, at_most, exactly }: Bounds): string {
  if (exactly !== undefined) return exactly;
  const lower = at_least !== undefined ? `>= ${at_least}` : above !== undefined ? `> ${above}` : "";
  const upper = below !== undefined ? `< ${below}` : at_most !== undefined ? `<= ${at_most}` : "";
  return lower && upper ? `${lower}, ${upper}` : lower || upper || "all versions";
}

/** The end of "6.1.*", "6.x.x" or "6.1*". */
export const SERIES = /(?:\.[*x])+$|(?<=\d)\*$/i;

export function compare(a: string, b: string): number | undefined {
  const [left, right] = [parseProductVersion(a), parseProductVersion(b)];
  return left && right && compareProductVersions(left, right);
}

/** The fix that an end names. An inclusive one is only the last version known to be affected. */
export function fixOf({ below }: Bounds): string | null {
  return below !== undefined && !SERIES.test(below) && /\d/.test(below) ? below : null;
}

export function withBounds(row: Affected, bounds: Bounds): Affected {
  return { ...row, range: describeBounds(bounds), fixed: fixOf(bounds), bounds };
}
