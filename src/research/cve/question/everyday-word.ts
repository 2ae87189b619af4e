import type { Sqlite } from "../../../store/sqlite.ts";
import { type FoundProduct, isOwnVendor } from "../product/find.ts";
import { wordsOfName } from "../product/held-names.ts";
import { keysWithRanges } from "../product/records.ts";
import { matchExpression } from "../search/terms.ts";

const MENTIONS_FOR_EACH_RECORD = 5;
const STRAY_MENTIONS = 20;

/**
 * Whether a product was found by a name, such as "Engine" or "Portal", that far more records use than are about it.
 * Without its vendor, such a name is little evidence of which product is meant.
 */
export function isEverydayWord(db: Sqlite, { name, foundBy }: FoundProduct): boolean {
  if (foundBy !== "name" || isOwnVendor(name)) return false;
  const expected = keysWithRanges(db, [name]).length * MENTIONS_FOR_EACH_RECORD + STRAY_MENTIONS;
  const sql = "SELECT 1 FROM text WHERE text MATCH ? LIMIT 1 OFFSET ?";
  return db.get(sql, matchExpression([wordsOfName(name)]), expected) !== undefined;
}
