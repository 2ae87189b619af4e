import { nearest } from "../../../core/nearest.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import type { ProductName } from "../mirror/products.ts";
import { nameKey, productKey, vendorKey } from "../names.ts";
import { distinct, namesCalled, wordsOf } from "./held-names.ts";

const MAX_SUGGESTIONS = 8;
const MAX_SLIPS = 3;
const MAX_LONGER = 500;

/** The products that a name which fits none may have been meant for. */
export function similarProducts(db: Sqlite, typed: string, typedVendor?: string): ProductName[] {
  const [firstWord = "", ...otherWords] = wordsOf(typed);
  const vendor = typedVendor === undefined ? firstWord : vendorKey(typedVendor);
  const product = typedVendor === undefined ? nameKey(typed) : productKey(typed, vendor);
  const namesakes = namesCalled(db, product);
  if (namesakes.length > 0) return namesakes;

  const isOfVendor = (name: ProductName): boolean => name.vendor === vendor;
  // "Apache Tomkat" starts with its vendor.
  const afterVendor =
    typedVendor === undefined && otherWords.length > 0 ? resembling(db, otherWords.join(""), vendor) : [];
  return distinct([...afterVendor, ...resembling(db, product, null)])
    .sort((a, b) => Number(isOfVendor(b)) - Number(isOfVendor(a)))
    .slice(0, MAX_SUGGESTIONS);
}

/** The names that `key` may be a slip for, and then those that hold it. A mirror has too many to read each as a row. */
function resembling(db: Sqlite, key: string, vendor: string | null): ProductName[] {
  const among = "FROM product_name WHERE product != '' AND (?1 IS NULL OR vendor = ?1)";
  const asLong = db.get<{ products: string | null }>(
    `SELECT group_concat(product, ' ') AS products ${among} AND abs(length(product) - length(?2)) <= ${MAX_SLIPS}`,
    vendor,
    key,
  );
  const slips = nearest(key, new Set(asLong?.products?.split(" ")));
  const longer = `SELECT * ${among} AND (instr(product, ?2) OR vendor = ?2) ORDER BY length(product) LIMIT ${MAX_LONGER}`;
  return [
    ...slips.flatMap((slip) => db.all<ProductName>(`SELECT * ${among} AND product = ?2`, vendor, slip)),
    ...(key.length < 3 ? [] : db.all<ProductName>(longer, vendor, key)),
  ];
}

export function labelsOf(names: readonly ProductName[], limit = MAX_SUGGESTIONS): { products: string[]; more: number } {
  const products = names.slice(0, limit).map(({ label }) => label);
  return { products, more: names.length - products.length };
}
