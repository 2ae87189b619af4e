import type { Sqlite } from "../../../store/sqlite.ts";
import { namedProduct, refuseUnknownProduct } from "../product/resolve.ts";
import { type ProductQuestion, readProduct } from "./product-question.ts";

/**
 * Reads the argument `product`. It is meant to be a name, but people and models also give "Jenkins LTS", or put the
 * version or a whole banner there. Throws, naming the nearest real products, when it fits none or several.
 */
export function readNamedProduct(
  db: Sqlite,
  typed: string,
  vendor: string | undefined,
  version: string | undefined,
): Pick<ProductQuestion, "product" | "doubts" | "notes"> {
  const product = namedProduct(db, typed, vendor);
  if (product) return { product, doubts: [], notes: [] };
  for (const text of /^cpe:/i.test(typed) ? [] : [typed, ...(version === undefined ? [] : [`${typed} ${version}`])]) {
    const read = readProduct(db, text, vendor);
    const isWhollyRead = read && "product" in read && read.otherWords === "" && read.product.foundBy !== "guess";
    if (isWhollyRead) return text === typed ? read : { ...read, product: { ...read.product, version } };
  }
  return refuseUnknownProduct(db, typed, vendor);
}
