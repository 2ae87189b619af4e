import type { Message } from "../../../core/message.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { namedProduct, refuseUnknownProduct } from "../product/resolve.ts";
import { borrowedNameDoubts } from "./doubts.ts";
import { type ProductQuestion, readProduct } from "./product-question.ts";
import { windowsReleaseIn } from "./windows.ts";

/**
 * Reads the argument `product`. It is meant to be a name, but people and models also give "Jenkins LTS", or put the
 * version or a whole banner there. Throws, naming the nearest real products, when it fits none or several.
 */
export function readNamedProduct(
  db: Sqlite,
  typed: string,
  vendor: string | undefined,
  version: string | undefined,
  adviceIfUnknown: () => Message | undefined,
): Pick<ProductQuestion, "product" | "doubts" | "notes"> {
  // "Windows 10" at a build is the release that has that build.
  const release = version === undefined ? undefined : windowsReleaseIn(`${typed.replace(/[:_]/g, " ")} ${version}`);
  const product = (release && namedProduct(db, release, undefined)) || namedProduct(db, typed, vendor);
  if (product) return { product, doubts: borrowedNameDoubts(db, typed, product), notes: [] };
  for (const text of /^cpe:/i.test(typed) ? [] : [typed, ...(version === undefined ? [] : [`${typed} ${version}`])]) {
    const read = readProduct(db, text, vendor);
    const isWhollyRead = read && "product" in read && read.otherWords === "" && read.product.foundBy !== "guess";
    if (isWhollyRead) return text === typed ? read : { ...read, product: { ...read.product, version } };
  }
  return refuseUnknownProduct(db, typed, vendor, adviceIfUnknown());
}
