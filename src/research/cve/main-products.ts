import { nameKey, productKey, vendorKey } from "./names.ts";
import { groupBy } from "./record/group-by.ts";
import type { Affected, Cve } from "./schema.ts";

interface Ranked {
  row: Affected;
  vendor: string;
  product: string;
  weight: number;
}

/** Shorter names occur by chance within other words. */
const MIN_NAME_CHARS = 3;

/**
 * Parts the rows of the product that has the flaw, and of its vendor, from those of the products that only ship it: a
 * library's record can list a hundred of those. The description, KEV and the issuer each point to the former.
 */
export function mainAndOtherRows({ affected, description, kev }: Cve): { main: Affected[]; others: Affected[] } {
  const text = nameKey(description);
  const kevVendor = vendorKey(kev?.vendor ?? "");
  const kevProduct = nameKey(kev?.product ?? "");
  const issuers = new Set(affected.filter(({ source }) => source === "cna").map(({ vendor }) => vendorKey(vendor)));
  const rank = (row: Affected): Omit<Ranked, "row"> => {
    const vendor = vendorKey(row.vendor);
    const product = productKey(row.product, vendor);
    const isIn = (words: string): boolean => product.length >= MIN_NAME_CHARS && words.includes(product);
    const signs = [isIn(text), isIn(kevProduct), vendor !== "" && vendor === kevVendor];
    return {
      vendor,
      product,
      weight: 2 * signs.filter(Boolean).length + Number(vendor !== "" && issuers.has(vendor)),
    };
  };
  const ranked = groupBy(affected, ({ vendor, product }) => `${vendor}:${product}`).flatMap((rows) => {
    const place = rank(rows[0] as Affected);
    return rows.map((row): Ranked => ({ row, ...place }));
  });
  const [first] = ranked.sort((a, b) => b.weight - a.weight);
  const isMain = ({ vendor, product }: Ranked): boolean => vendor === first?.vendor || product === first?.product;
  return {
    main: ranked.filter(isMain).map(({ row }) => row),
    others: ranked.filter((one) => !isMain(one)).map(({ row }) => row),
  };
}
