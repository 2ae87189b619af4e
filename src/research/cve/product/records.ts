import type { Sqlite } from "../../../store/sqlite.ts";
import { KEY_OF_TEXT_ROW } from "../mirror/format.ts";
import { type ProductName, productsOf } from "../mirror/products.ts";
import type { MirrorView } from "../mirror/reader.ts";
import type { Affected, KevEntry } from "../schema.ts";
import { distinct, isAmong, spells, wordsOf, wordsOfName } from "./held-names.ts";
import type { Product } from "./relatives.ts";
import { productStem, vendorSpellings } from "./spellings.ts";

/** Finds the records that name a product: in their ranges, in their KEV entry, or only in their description. */

const NAMED = "(vendor, product) IN (SELECT value ->> 0, value ->> 1 FROM json_each(?))";

const pairsOf = (names: readonly ProductName[]): string =>
  JSON.stringify(names.map(({ vendor, product }) => [vendor, product]));

export function keysWithRanges(db: Sqlite, names: readonly ProductName[]): number[] {
  return db
    .all<{ key: number }>(`SELECT DISTINCT key FROM product WHERE ${NAMED}`, pairsOf(names))
    .map(({ key }) => key);
}

/** A record with its rows for one product. */
export type ProductRecord = NonNullable<ReturnType<MirrorView["record"]>> & {
  key: number;
  id: string;
  rows: Affected[];
};

export function recordsOf(
  view: MirrorView,
  keys: readonly number[],
  names: readonly ProductName[],
  ofEdition: readonly ProductName[] = [],
): ProductRecord[] {
  const [isOfProduct, isOfEdition] = [rowTest(names), rowTest(ofEdition)];
  return keys.flatMap((key) => {
    const record = view.record(key);
    if (!record) return [];
    const rows = record.facts.affected.filter(isOfProduct);
    return { ...record, key, id: record.facts.id, rows: rows.some(isOfEdition) ? rows.filter(isOfEdition) : rows };
  });
}

/** It remembers its answers, because a kernel or a browser has a hundred thousand rows under a few names. */
function rowTest(names: readonly ProductName[]): (row: Affected) => boolean {
  const answers = new Map<string, boolean>();
  return (row) => {
    const written = `${row.vendor}\n${row.product}\n${row.source === "cna" ? row.cpe : ""}`;
    const answer = answers.get(written) ?? productsOf([row]).some((name) => isAmong(name, names));
    answers.set(written, answer);
    return answer;
  };
}

/** NVD's spelling of the product's name, in place of an issuer's. */
export function labelIn(records: readonly ProductRecord[], { label, names }: Product): string {
  const isOfMain = rowTest(names.slice(0, 1));
  const isMain = (row: Affected): boolean => row.source === "nvd" && isOfMain(row);
  const row = records.find(({ rows }) => rows.some(isMain))?.rows.find(isMain);
  return row ? `${row.vendor}:${row.product}` : label;
}

/** The other name in each record in which NVD and the issuer name one product each, whatever the vendor. */
export function pairedNames(records: readonly ProductRecord[], names: readonly ProductName[]): ProductName[] {
  const others = records.flatMap(({ facts, rows }) => {
    const rest = facts.affected.filter(({ source }) => source !== rows[0]?.source);
    const isAllOfOneAuthor = rows.length > 0 && rows.length + rest.length === facts.affected.length;
    const named = isAllOfOneAuthor ? productsOf(rest.map((row) => ({ ...row, cpe: null }))) : [];
    return named.length === 1 ? named : [];
  });
  return distinct(others).filter((name) => name.product !== "" && !isAmong(name, names));
}

/**
 * KEV writes "FortiOS and FortiProxy" or "Multiple Products" for a product. Such an entry counts if it spells the name
 * anywhere, unless its record has ranges, which then say better what is affected.
 */
export function keysInKev(view: MirrorView, db: Sqlite, names: readonly ProductName[]): number[] {
  const vendors = names.flatMap(({ vendor, product }) => [...vendorSpellings(vendor), product]);
  const stems = [...new Set(names.map(({ product }) => productStem(product)))];
  const entries = db.all<ProductName & { key: number; entry: string }>(
    "SELECT key, vendor, product, entry FROM kev WHERE vendor IN (SELECT value FROM json_each(?))",
    JSON.stringify(vendors),
  );
  return entries.flatMap(({ key, product, entry }) => {
    if (stems.includes(productStem(product))) return key;
    const { product: written, name, description = "" }: KevEntry = JSON.parse(entry);
    const words = wordsOf(/^multiple /i.test(written) ? `${name} ${description}` : written);
    const isSpelt = stems.some((stem) => spells(words, stem));
    return isSpelt && !view.record(key)?.facts.affected.length ? key : [];
  });
}

const MAX_DESCRIBED = 200;

/** The records whose text calls the product a part of something: "telnetd in GNU Inetutils through 2.7". */
export function keysWithPart(db: Sqlite, part: ProductName): number[] {
  return db
    .all<{ key: number }>(
      `SELECT ${KEY_OF_TEXT_ROW} AS key FROM text WHERE text MATCH ? LIMIT ${MAX_DESCRIBED}`,
      `description: "${wordsOfName(part).join(" ")} in"`,
    )
    .map(({ key }) => key);
}

/** The records with no product data at all, as those that NVD has yet to analyse, whose text holds the product's name. */
export function keysDescribing(db: Sqlite, name: ProductName): number[] {
  return db
    .all<{ key: number }>(
      `SELECT key FROM text CROSS JOIN record ON key = ${KEY_OF_TEXT_ROW}
       WHERE text MATCH ? AND typeof(facts) = 'text' AND json_array_length(facts, '$.affected') = 0
       ORDER BY key DESC LIMIT ${MAX_DESCRIBED}`,
      `description: "${wordsOfName(name).join(" ")}"`,
    )
    .map(({ key }) => key);
}
