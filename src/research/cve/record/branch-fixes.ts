import { parseProductVersion } from "../../../versions/product.ts";
import type { Affected } from "../schema.ts";
import { compare, withBounds } from "./bounds.ts";
import { groupBy } from "./group-by.ts";

/** What counts the releases of a branch: the ".19" of 7.6.19, the "-S1" of 22.2R1-S1, the "P19" of 9.8P19. */
const LAST_COUNT = /(?:[.-]|-?[a-z]+)\d+(?:-evo)?$/i;

/**
 * An issuer that lists "< 7.6.19" and "< 7.17.12" for one product gives the fix of each branch: read literally, the
 * first would say nothing. Each of such ranges starts after the branch of the one before it.
 */
export function withFixOfEachBranch(rows: Affected[]): Affected[] {
  const ended = rows.filter(({ source, fixed }) => source === "cna" && fixed !== null);
  if (ended.length < 2) return rows;
  const meant = new Map<Affected, Affected>();
  const keyOf = ({ vendor, product, condition, bounds }: Affected): string =>
    `${vendor}:${product}:${condition}:${bounds?.at_least ?? bounds?.above}`;
  for (const group of groupBy(ended, keyOf)) {
    if (group.length < 2 || !group.every(({ fixed }) => parseProductVersion(fixed ?? ""))) continue;
    const inOrder = group.sort((a, b) => compare(a.fixed ?? "", b.fixed ?? "") ?? 0);
    for (const [index, row] of inOrder.slice(1).entries()) {
      const [above, below] = [`${inOrder[index]?.fixed?.replace(LAST_COUNT, "")}.*`, row.fixed ?? ""];
      const start = row.bounds?.at_least ?? row.bounds?.above ?? "0";
      if (compare(start, above) === -1 && compare(above, below) === -1)
        meant.set(row, withBounds(row, { above, below }));
    }
  }
  if (meant.size === 0) return rows;
  const sameRow = ({ source, vendor, product, cpe, condition, range }: Affected): string =>
    [source, vendor, product, cpe, condition, range].join(":");
  return groupBy(
    rows.map((row) => meant.get(row) ?? row),
    sameRow,
  ).flatMap((same) => same.slice(0, 1));
}
