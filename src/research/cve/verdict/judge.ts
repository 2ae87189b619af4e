import { holds } from "../record/holds.ts";
import type { Affected } from "../schema.ts";

/** The verdict on a version from a record's rows for one product, with the rows that decided it. Undefined: not listed. */
export function judge(
  rows: readonly Affected[],
  version: string,
): { verdict: "affected" | "unknown"; affected: Affected[] } | undefined {
  const tested = rows.map((row) => ({ row, result: holds(row, version) }));
  const holding = tested.filter(({ result }) => result === true).map(({ row }) => row);
  if (holding.length > 0) return { verdict: "affected", affected: holding };
  // One author's complete "no" stands, even if the other wrote prose.
  for (const source of ["nvd", "cna"]) {
    const own = tested.filter(({ row }) => row.source === source);
    if (own.length > 0 && own.every(({ result }) => result === false)) return undefined;
  }
  return { verdict: "unknown", affected: tested.filter(({ result }) => result === undefined).map(({ row }) => row) };
}
