import type { ProductName } from "../mirror/products.ts";
import { nameKey, productKey, vendorKey } from "../names.ts";
import { KNOWN_PRODUCTS } from "./known-products-list.ts";
import { productStem } from "./spellings.ts";

export interface KnownProduct {
  /** NVD's present name first. */
  names: [ProductName, ...ProductName[]];
  /** Whether it is all the products whose names start with its own, as the modules of F5's BIG-IP do. */
  isFamily: boolean;
  /** What people call it, as keys. */
  everyday: string[];
}

let index: Map<string, KnownProduct> | undefined;

/** By what people call it, as a key. */
export function knownAs(everyday: string): KnownProduct | undefined {
  return knownProducts().get(everyday) ?? knownProducts().get(productStem(everyday));
}

/** NVD's `windows_11_23h2` is Microsoft's "Windows 11 Version 23H2". */
const WINDOWS_RELEASE = /^(windows1[01])(?:version)?(\d\d(?:h\d|\d\d))$/;

/** By any of the names under which it is filed. */
export function knownUnder(vendor: string, product: string): KnownProduct | undefined {
  const [, family, release] = (vendor === "microsoft" && WINDOWS_RELEASE.exec(product)) || [];
  if (family) return parseLine(`microsoft:${family}_${release} microsoft:${family}_version_${release} |`);
  return knownProducts().get(`${vendor}:${productStem(product)}`);
}

/** Read on first use, because a look-up by id needs none of it. */
function knownProducts(): Map<string, KnownProduct> {
  index ??= new Map(
    KNOWN_PRODUCTS.split("\n")
      .filter(Boolean)
      .map(parseLine)
      .flatMap((known) =>
        [...known.everyday, ...known.names.map(({ vendor, product }) => `${vendor}:${productStem(product)}`)].map(
          (key) => [key, known] as const,
        ),
      ),
  );
  return index;
}

function parseLine(line: string): KnownProduct {
  const [filed = "", everyday = ""] = line.replace("*", "").split("|");
  const names = filed.trim().split(" ").map(nameOf) as KnownProduct["names"];
  return { names, isFamily: line.includes("*"), everyday: everyday.split(",").map(nameKey).filter(Boolean) };
}

function nameOf(label: string): ProductName {
  const [vendor = "", product = ""] = label.split(":");
  return { vendor: vendorKey(vendor), product: productKey(product, vendorKey(vendor)), label };
}
