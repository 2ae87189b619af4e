import type { Spelling } from "../../../versions/product-spellings.ts";
import { hasUnsoundFix } from "../record/fixes.ts";
import { type Range, rangeOf } from "../record/range.ts";
import { reread } from "../record/reread.ts";
import type { Affected } from "../schema.ts";

/** What one record says of one product. */
export interface Listing {
  id: string;
  ranges: readonly Range[];
}

/** The rows may go by several names, which `withSoundFixes` could not know to be one product. */
export function listingOf(id: string, rows: readonly Affected[], spelling: Spelling): Listing {
  const ranges = reread([...rows]).map((row) => rangeOf(row, spelling));
  const withSoundFix = (range: Range): Range =>
    hasUnsoundFix(range, ranges) ? { ...range, row: { ...range.row, fixed: null } } : range;
  return { id, ranges: ranges.map(withSoundFix) };
}
