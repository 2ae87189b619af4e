import { nearest } from "../../../core/nearest.ts";
import { invalidInput, notFound } from "../../../core/problem.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { type ProductName, productsOf } from "../mirror/products.ts";
import { nameKey, productKey, vendorKey } from "../names.ts";
import { parseCpe } from "../record/cpe.ts";
import type { Affected } from "../schema.ts";
import type { Condition } from "./filters.ts";
import { isKnownByOtherNames, knownNames, type NameKeys } from "./known-names.ts";
import { messages } from "./messages.ts";

/** One product, under each name by which the mirror knows it. */
export interface ResolvedProduct {
  label: string;
  names: NameKeys[];
  /** The other products of its vendor that were taken to be the same one. */
  aliases: string[];
  /** Where a CPE gave one. */
  version: string | undefined;
  /** Other vendors' products of the same name, and this vendor's of a longer one. */
  leftOut: string[];
}

const MAX_SUGGESTIONS = 8;

/** Throws, naming the nearest real products, when the name fits none or several. */
export function resolveProduct(db: Sqlite, typed: string, typedVendor: string | undefined): ResolvedProduct {
  const asked = splitName(typed, typedVendor);
  const { vendor, product, known } = findName(db, asked.vendor, asked.product);
  // Issuers often give no vendor, or one named after the product. Such rows belong to whichever vendor is meant.
  const own = known.filter(isOwnVendor);
  const others = known.filter((name) => !own.includes(name));
  const main = vendor === undefined ? onlyMeaning(asked.product, known) : known.find((name) => name.vendor === vendor);
  if (!main) {
    const similar = known.length > 0 ? known : similarProducts(db, product, vendor);
    throw notFound(messages.unknown_product({ typed, ...labels(similar) }));
  }
  // With no vendor typed, a single other vendor is the same product under an earlier or a later owner.
  const joined = [main, ...own, ...(vendor === undefined && others.length === 1 ? others : [])];
  const aliases = db.all<ProductName>(
    `SELECT name.* FROM product_alias AS pair JOIN product_name AS name ON name.vendor = pair.vendor AND name.product = alias
     WHERE pair.vendor = ? AND pair.product = ?`,
    main.vendor,
    product,
  );
  const names = [...joined, ...aliases].map((name): NameKeys => [name.vendor, name.product]);
  names.push(...knownNames([main.vendor, product]));
  // KEV may be alone in using this one.
  if (!isKnownByOtherNames([product, product])) names.push([product, product]);
  const editions = db.all<ProductName>(
    "SELECT * FROM product_name WHERE vendor = ? AND instr(product, ?) ORDER BY length(product)",
    main.vendor,
    product,
  );
  return {
    label: main.label,
    names,
    aliases: aliases.map(({ label }) => label),
    version: asked.version,
    leftOut: [...others, ...editions].filter((name) => !names.some(isNameOf(name))).map(({ label }) => label),
  };
}

/** True of "openssl:openssl", "PHP Group:PHP" and a product with no vendor. */
function isOwnVendor({ vendor, product, label }: ProductName): boolean {
  if (isKnownByOtherNames([vendor, product])) return false;
  return vendor === "" || vendor === product || nameKey(label.split(/[\s_:-]/)[0] ?? "") === product;
}

/** Which product a name without a vendor means. `known` has the one with the most CVEs first. */
function onlyMeaning(typed: string, known: readonly ProductName[]): ProductName | undefined {
  const named = known.filter(({ vendor }) => vendor !== "");
  const [first = known[0]] = named;
  if (!first || isOwnVendor(first) || named.filter((name) => !isOwnVendor(name)).length === 1) return first;
  throw invalidInput(messages.ambiguous_product({ typed, ...labels(named) }), "ambiguous_product");
}

function isNameOf(name: ProductName): (keys: NameKeys) => boolean {
  return ([vendor, product]) => name.vendor === vendor && name.product === product;
}

export function productCondition({ names }: ResolvedProduct): Condition {
  const where = `WHERE ${anyOf(names)}`;
  return [
    `listing.key IN (SELECT key FROM product ${where} UNION ALL SELECT key FROM kev ${where})`,
    ...names.flat(),
    ...names.flat(),
  ];
}

export function rowsOfProduct(rows: readonly Affected[], { names }: ResolvedProduct): Affected[] {
  return rows.filter((row) => productsOf([row]).some((name) => names.some(isNameOf(name))));
}

/** The product's KEV entries that have no record in the mirror, and so match no search. */
export function countUnmirroredKev(db: Sqlite, { names }: ResolvedProduct): number {
  const sql = `SELECT key FROM kev WHERE (${anyOf(names)}) AND key NOT IN (SELECT key FROM record)`;
  return db.all(sql, ...names.flat()).length;
}

function anyOf(names: readonly NameKeys[]): string {
  return names.map(() => "(vendor = ? AND product = ?)").join(" OR ");
}

function splitName(
  typed: string,
  vendor: string | undefined,
): { vendor: string | undefined; product: string; version?: string } {
  if (/^cpe:/i.test(typed)) {
    const cpe = parseCpe(typed.toLowerCase());
    if (!cpe) throw invalidInput(messages.cpe_incomplete());
    const isGiven = (field: string): boolean => field !== "*" && field !== "-";
    const version = isGiven(cpe.version) ? [cpe.version, cpe.update].filter(isGiven).join("-") : undefined;
    return { vendor: isGiven(cpe.vendor) ? cpe.vendor : vendor, product: cpe.product, version };
  }
  const [, first, rest] = /^([^:]+):([^:].*)$/.exec(typed) ?? [];
  return first && rest ? { vendor: first, product: rest } : { vendor, product: typed };
}

interface FoundName {
  vendor: string | undefined;
  product: string;
  /** Every vendor's product of that name. */
  known: ProductName[];
}

function findName(db: Sqlite, typedVendor: string | undefined, typed: string): FoundName {
  const found = (vendor: string | undefined, product: string): FoundName => ({
    vendor,
    product,
    known: productsCalled(db, vendor, product),
  });
  if (typedVendor !== undefined) return found(vendorKey(typedVendor), productKey(typed, vendorKey(typedVendor)));
  // Alone, "linux" is the kernel and not one of the distributions.
  if (isKnownByOtherNames([nameKey(typed), nameKey(typed)])) return found(nameKey(typed), nameKey(typed));
  // "Apache Tomcat" and "palo alto networks pan-os" start with the vendor.
  const words = typed.split(/[\s_/]+/);
  for (let count = 1; count < words.length; count++) {
    const split = found(vendorKey(words.slice(0, count).join(" ")), nameKey(words.slice(count).join(" ")));
    if (split.vendor && split.known.some((name) => name.vendor === split.vendor)) return split;
  }
  return found(undefined, nameKey(typed));
}

/** The one with the most CVEs first. */
function productsCalled(db: Sqlite, vendor: string | undefined, product: string): ProductName[] {
  const known = db.all<ProductName>(
    `SELECT * FROM product_name AS name WHERE product = ?
     ORDER BY (SELECT count(*) FROM product WHERE vendor = name.vendor AND product.product = name.product) DESC`,
    product,
  );
  if (known.some((name) => vendor === undefined || name.vendor === vendor)) return known;
  // The mirror may have the product under another of its names only, or only in a KEV entry.
  if (vendor !== undefined) {
    const isHeld = (keys: NameKeys): boolean =>
      db.get("SELECT 1 FROM product_name WHERE vendor = ? AND product = ?", ...keys) !== undefined;
    if (knownNames([vendor, product]).some(isHeld))
      return [{ vendor, product, label: `${vendor}:${product}` }, ...known];
  }
  const inKev = db.all<ProductName>(
    "SELECT DISTINCT vendor, product, vendor || ':' || product AS label FROM kev WHERE product = ?",
    product,
  );
  return [...known, ...inKev.filter((name) => !known.some((other) => other.vendor === name.vendor))];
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

function labels(names: readonly ProductName[]): { products: string[]; more: number } {
  const products = names.slice(0, MAX_SUGGESTIONS).map(({ label }) => label);
  return { products, more: names.length - products.length };
}
