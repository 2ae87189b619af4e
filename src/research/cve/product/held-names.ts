import type { Sqlite } from "../../../store/sqlite.ts";
import type { ProductName } from "../mirror/products.ts";
import { nameKey } from "../names.ts";
import { productSpellings, productStem } from "./spellings.ts";

/** A name that the mirror holds, and how many records it has. */
export interface HeldName extends ProductName {
  records: number;
}

const SELECT = `SELECT vendor, product, label,
  (SELECT count(*) FROM product WHERE vendor = name.vendor AND product.product = name.product) AS records
  FROM product_name AS name`;
const MAX_WORDS_COMPARED = 10;
const ANY = "IN (SELECT value FROM json_each(?))";
const STARTS_SO = "product >= ?1 AND product < ?1 || char(0x10ffff)";
const MOST_RECORDS_FIRST = "ORDER BY records DESC, length(product)";

/** Every vendor's product of this name, in any of its spellings. */
export function namesCalled(db: Sqlite, product: string): HeldName[] {
  return db.all(`${SELECT} WHERE product ${ANY} ${MOST_RECORDS_FIRST}`, JSON.stringify(productSpellings(product)));
}

export function namesStartingWith(db: Sqlite, start: string): HeldName[] {
  return db.all(`${SELECT} WHERE ${STARTS_SO} ${MOST_RECORDS_FIRST}`, start);
}

/** The names that hold this one, and those that are some of its words. */
export function namesOverlapping(db: Sqlite, name: ProductName): HeldName[] {
  const words = wordsOfName(name).slice(0, MAX_WORDS_COMPARED);
  const runs = words.flatMap((_, start) =>
    words.slice(start).map((_, more) => words.slice(start, start + more + 1).join("")),
  );
  return db.all(
    `${SELECT} WHERE instr(product, ?) OR product ${ANY} ${MOST_RECORDS_FIRST}`,
    productStem(name.product),
    JSON.stringify(runs.flatMap(productSpellings)),
  );
}

/** Names are kept in the order of their products, so even one letter of a `start` saves reading most of them. */
export function namesOfVendors(db: Sqlite, vendors: readonly string[], start = ""): HeldName[] {
  return db.all(
    `${SELECT} WHERE ${STARTS_SO} AND product != '' AND +vendor ${ANY} ${MOST_RECORDS_FIRST}`,
    start,
    JSON.stringify(vendors),
  );
}

export function isVendor(db: Sqlite, vendors: readonly string[]): boolean {
  return db.get(`SELECT 1 FROM product WHERE vendor ${ANY}`, JSON.stringify(vendors)) !== undefined;
}

/** The names that records have shown to be the same product as this one. */
export function learntAliases(db: Sqlite, { vendor, product }: ProductName): HeldName[] {
  return db.all(
    `${SELECT} WHERE vendor = ?1 AND product IN (SELECT alias FROM product_alias WHERE vendor = ?1 AND product = ?2)`,
    vendor,
    product,
  );
}

export function isAmong({ vendor, product }: ProductName, names: readonly ProductName[]): boolean {
  return names.some((name) => name.vendor === vendor && name.product === product);
}

export function distinct(names: readonly ProductName[]): ProductName[] {
  const byKeys = new Map<string, ProductName>();
  for (const name of names) {
    const keys = `${name.vendor}:${name.product}`;
    if (!byKeys.has(keys)) byKeys.set(keys, name);
  }
  return [...byKeys.values()];
}

/** The words of a product's name as it was written, without its vendor. */
export function wordsOfName({ vendor, product, label }: ProductName): string[] {
  const words = wordsOf(vendor ? label.slice(label.indexOf(":") + 1) : label);
  const start = words.findIndex((_, at) => words.slice(at).join("") === product);
  return words.slice(Math.max(0, start));
}

export function wordsOf(text: string): string[] {
  return text
    .split(/[^\p{L}\p{N}+]+/u)
    .map((word) => nameKey(word) || word.toLowerCase())
    .filter(Boolean);
}

/** Whether some of the words, side by side, spell the key. */
export function spells(words: readonly string[], key: string): boolean {
  return words.some((_, start) => {
    let run = "";
    for (let at = start; at < words.length && run.length < key.length; at++) run += words[at];
    return run === key;
  });
}
