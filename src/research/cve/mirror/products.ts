import { productKey, vendorKey } from "../names.ts";
import { parseCpe } from "../record/cpe.ts";
import type { Affected } from "../schema.ts";

/** A product under the keys by which it is searched. */
export interface ProductName {
  vendor: string;
  product: string;
  /** As it can be typed: "openbsd:openssh". */
  label: string;
}

/** The distinct products of some rows. An issuer's row also goes by the name in its CPE. */
export function productsOf(rows: readonly Affected[]): ProductName[] {
  const products = new Map<string, ProductName>();
  const add = ({ vendor, product }: { vendor: string; product: string }): void => {
    const label = `${vendor}:${product}`;
    if (products.has(label)) return;
    const key = vendorKey(vendor);
    products.set(label, { vendor: key, product: productKey(product, key), label: key ? label : product });
  };
  for (const row of rows) {
    add(row);
    const cpe = row.source === "cna" && row.cpe ? parseCpe(row.cpe) : undefined;
    if (cpe) add(cpe);
  }
  return [...products.values()];
}

/**
 * NVD's `linux:linux_kernel` is the issuer's "Linux Linux", and most new records have only the issuer's name. Where a
 * record gives one product under both, each is an alias of the other.
 */
export function aliasesOf(rows: readonly Affected[]): [vendor: string, product: string, alias: string][] {
  if (!rows.some(({ source }) => source === "cna")) return [];
  const [nvd, cna] = ["nvd", "cna"].map((source) => {
    const names = productsOf(rows.filter((row) => row.source === source).map((row) => ({ ...row, cpe: null })));
    return names.length === 1 ? names[0] : undefined;
  });
  if (!nvd || !cna?.product || nvd.vendor !== cna.vendor || nvd.product === cna.product) return [];
  return [
    [nvd.vendor, nvd.product, cna.product],
    [nvd.vendor, cna.product, nvd.product],
  ];
}
