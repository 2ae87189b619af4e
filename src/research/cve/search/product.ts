import { nearest } from "../../../core/nearest.ts";
import { invalidInput, notFound } from "../../../core/problem.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { type ProductName, productsOf } from "../mirror/products.ts";
import { nameKey, productKey, vendorKey } from "../names.ts";
import { holds } from "../record/bounds.ts";
import { parseCpe } from "../record/cpe.ts";
import type { Affected } from "../schema.ts";
import type { Condition } from "./filters.ts";

/** One product, under each name by which the mirror knows it. */
export interface ResolvedProduct {
  label: string;
  names: [vendor: string, product: string][];
  /** Where a CPE gave one. */
  version: string | undefined;
  /** Products of the same name from other vendors, which were left out. */
  namesakes: string[];
}

const MAX_SUGGESTIONS = 8;

/** Throws, naming the nearest real products, when the name fits none or several. */
export function resolveProduct(db: Sqlite, typed: string, typedVendor: string | undefined): ResolvedProduct {
  const asked = splitName(typed, typedVendor);
  const { vendor, product, known } = findName(db, asked.vendor, asked.product);
  // Issuers often give no vendor, or repeat the product's name. Such rows belong to whichever vendor is meant.
  const isUnnamed = (name: ProductName): boolean => name.vendor === "" || name.vendor === product;
  const named = known.filter((name) => !isUnnamed(name));
  const chosen = vendor === undefined ? named : known.filter((name) => name.vendor === vendor);
  if (chosen.length > 1) {
    throw invalidInput(
      `Several vendors have a product called "${asked.product}". Say which: ${labels(chosen)}.`,
      "ambiguous_product",
    );
  }
  const [main] = chosen.length > 0 || vendor !== undefined ? chosen : known;
  if (!main) {
    const similar = known.length > 0 ? known : similarProducts(db, product, vendor);
    const hint = similar.length > 0 ? `Did you mean: ${labels(similar)}?` : "Try a text search for its name.";
    throw notFound(`No CVE in the mirror names the product "${typed}". ${hint}`);
  }
  const aliases = db.all<{ alias: string }>(
    "SELECT alias FROM product_alias WHERE vendor = ? AND product = ?",
    main.vendor,
    product,
  );
  return {
    label: main.label,
    names: [
      [main.vendor, product],
      ["", product],
      [product, product],
      ...aliases.map(({ alias }): [string, string] => [main.vendor, alias]),
    ],
    version: asked.version,
    namesakes: named.filter((name) => name !== main).map(({ label }) => label),
  };
}

export function productCondition({ names }: ResolvedProduct): Condition {
  const where = `WHERE ${names.map(() => "(vendor = ? AND product = ?)").join(" OR ")}`;
  return [
    `listing.key IN (SELECT key FROM product ${where} UNION ALL SELECT key FROM kev ${where})`,
    ...names.flat(),
    ...names.flat(),
  ];
}

export function rowsOfProduct(rows: readonly Affected[], { names }: ResolvedProduct): Affected[] {
  const isMeant = (name: ProductName): boolean =>
    names.some(([vendor, product]) => name.vendor === vendor && name.product === product);
  return rows.filter((row) => productsOf([row]).some(isMeant));
}

/** The verdict on a version from a record's rows for one product, with the rows that decided it. Undefined: not listed. */
export function judge(
  rows: readonly Affected[],
  version: string,
): { verdict: "affected" | "unknown"; affected: Affected[] } | undefined {
  const tested = rows.map((row) => ({ row, result: holds(row, version) }));
  const holding = tested.filter(({ result }) => result === true).map(({ row }) => row);
  if (holding.length > 0) return { verdict: "affected", affected: holding };
  // One author's complete "no" stands, even if the other wrote prose.
  for (const source of ["nvd", "cna"]) {
    const own = tested.filter(({ row }) => row.source === source);
    if (own.length > 0 && own.every(({ result }) => result === false)) return undefined;
  }
  return { verdict: "unknown", affected: tested.filter(({ result }) => result === undefined).map(({ row }) => row) };
}

function splitName(
  typed: string,
  vendor: string | undefined,
): { vendor: string | undefined; product: string; version?: string } {
  if (/^cpe:/i.test(typed)) {
    const cpe = parseCpe(typed.toLowerCase());
    if (!cpe)
      throw invalidInput("That CPE has no vendor and product. One looks like cpe:2.3:a:openbsd:openssh:9.6:p1.");
    const isGiven = (field: string): boolean => field !== "*" && field !== "-";
    const version = isGiven(cpe.version) ? [cpe.version, cpe.update].filter(isGiven).join("-") : undefined;
    return { vendor: isGiven(cpe.vendor) ? cpe.vendor : vendor, product: cpe.product, version };
  }
  const [, first, rest] = /^([^:]+):([^:].*)$/.exec(typed) ?? [];
  return first && rest ? { vendor: first, product: rest } : { vendor, product: typed };
}

function findName(
  db: Sqlite,
  typedVendor: string | undefined,
  typed: string,
): { vendor: string | undefined; product: string; known: ProductName[] } {
  const lookUp = (product: string): ProductName[] =>
    db.all(
      `SELECT * FROM product_name AS name WHERE product = ?
       ORDER BY (SELECT count(*) FROM product WHERE vendor = name.vendor AND product.product = name.product) DESC`,
      product,
    );
  if (typedVendor !== undefined) {
    const vendor = vendorKey(typedVendor);
    const product = productKey(typed, vendor);
    return { vendor, product, known: lookUp(product) };
  }
  // "Apache Tomcat" and "palo alto networks pan-os" start with the vendor.
  const words = typed.split(/[\s_/]+/);
  for (let count = 1; count < words.length; count++) {
    const vendor = vendorKey(words.slice(0, count).join(" "));
    const product = nameKey(words.slice(count).join(" "));
    const known = lookUp(product);
    if (vendor && known.some((name) => name.vendor === vendor)) return { vendor, product, known };
  }
  return { vendor: undefined, product: nameKey(typed), known: lookUp(nameKey(typed)) };
}

function similarProducts(db: Sqlite, product: string, vendor: string | undefined): ProductName[] {
  const all = db.all<ProductName>("SELECT * FROM product_name WHERE product != ''");
  const slips = nearest(product, new Set(all.map((name) => name.product)));
  const longer =
    product.length < 3 ? [] : all.filter((name) => name.product.includes(product) || name.vendor === product);
  const similar = [
    ...slips.flatMap((slip) => all.filter((name) => name.product === slip)),
    ...longer.sort((a, b) => a.product.length - b.product.length),
  ];
  return [...new Set(similar)]
    .sort((a, b) => Number(b.vendor === vendor) - Number(a.vendor === vendor))
    .slice(0, MAX_SUGGESTIONS);
}

function labels(names: readonly ProductName[]): string {
  const more = names.length - MAX_SUGGESTIONS;
  return (
    names
      .slice(0, MAX_SUGGESTIONS)
      .map(({ label }) => label)
      .join(", ") + (more > 0 ? ` and ${more} more` : "")
  );
}
