import { productKey, vendorKey } from "../names.ts";
import type { Affected } from "../schema.ts";
import { holds } from "./holds.ts";

/** The rows of one record, without any fix that another of its rows lists as affected. */
export function withSoundFixes(affected: Affected[]): Affected[] {
  if (affected.length < 2 || affected.every(({ fixed }) => fixed === null)) return affected;
  const keys = affected.map(({ vendor, product }) => productKey(product, vendorKey(vendor)));
  return affected.map((row, index) => {
    const { fixed } = row;
    const listsFix = (other: Affected, at: number): boolean =>
      keys[at] === keys[index] && other.condition === row.condition && holds(other, fixed ?? "") === true;
    return fixed !== null && affected.some(listsFix) ? { ...row, fixed: null } : row;
  });
}
