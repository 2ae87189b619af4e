import { nearest } from "../../../core/nearest.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import type { ProductName } from "../mirror/products.ts";
import { nameKey, productKey, vendorKey } from "../names.ts";
import { namesCalled, wordsOf } from "./held-names.ts";

const MAX_SUGGESTIONS = 8;

/** The products that a name which fits none may have been meant for. */
export function similarProducts(db: Sqlite, typed: string, typedVendor?: string): ProductName[] {
  const [firstWord = "", ...otherWords] = wordsOf(typed);
  const vendor = typedVendor === undefined ? firstWord : vendorKey(typedVendor);
  const product = typedVendor === undefined ? nameKey(typed) : productKey(typed, vendor);
  const namesakes = namesCalled(db, product);
  if (namesakes.length > 0) return namesakes;

  const all = db.all<ProductName>("SELECT * FROM product_name WHERE product != ''");
  const resembling = (key: string, names: readonly ProductName[]): ProductName[] => {
    const slips = nearest(key, new Set(names.map((name) => name.product)));
    const longer = key.length < 3 ? [] : names.filter((name) => name.product.includes(key) || name.vendor === key);
    return [
      ...slips.flatMap((slip) => names.filter((name) => name.product === slip)),
      ...longer.sort((a, b) => a.product.length - b.product.length),
    ];
  };
  const isOfVendor = (name: ProductName): boolean => name.vendor === vendor;
  // "Apache Tomkat" starts with its vendor.
  const afterVendor =
    typedVendor === undefined && otherWords.length > 0 ? resembling(otherWords.join(""), all.filter(isOfVendor)) : [];
  return [...new Set([...afterVendor, ...resembling(product, all)])]
    .sort((a, b) => Number(isOfVendor(b)) - Number(isOfVendor(a)))
    .slice(0, MAX_SUGGESTIONS);
}

export function labelsOf(names: readonly ProductName[], limit = MAX_SUGGESTIONS): { products: string[]; more: number } {
  const products = names.slice(0, limit).map(({ label }) => label);
  return { products, more: names.length - products.length };
}
