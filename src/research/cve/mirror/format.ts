import { deflateRawSync, inflateRawSync } from "node:zlib";
import { KEY_LIMIT } from "../id.ts";
import type { CveFacts } from "../schema.ts";

/** The steps of the mirror's format; see `openMirror`. Every `key` is `keyOf` a CVE id. */
export const MIRROR_FORMAT = [
  `
  CREATE TABLE record (key INTEGER PRIMARY KEY, modified TEXT NOT NULL, facts NOT NULL);

  -- Narrow, so that filtering and sorting never read a record. Rejected CVEs have no row here, and so are not searched.
  CREATE TABLE listing (key INTEGER PRIMARY KEY, band INTEGER NOT NULL, cvss REAL, published TEXT NOT NULL);
  CREATE VIRTUAL TABLE text USING fts5(description, names, content='', contentless_delete=1, tokenize='porter unicode61');
  CREATE TABLE weakness (cwe INTEGER NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (cwe, key)) WITHOUT ROWID;
  CREATE TABLE product (
    vendor TEXT NOT NULL, product TEXT NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (vendor, product, key)
  ) WITHOUT ROWID;
  CREATE TABLE product_name (
    product TEXT NOT NULL, vendor TEXT NOT NULL, label TEXT NOT NULL, PRIMARY KEY (product, vendor)
  ) WITHOUT ROWID;
  -- Two names of one vendor's product, learnt from records in which NVD and the issuer each name just one.
  CREATE TABLE product_alias (
    vendor TEXT NOT NULL, product TEXT NOT NULL, alias TEXT NOT NULL, PRIMARY KEY (vendor, product, alias)
  ) WITHOUT ROWID;

  CREATE TABLE epss (key INTEGER PRIMARY KEY, score REAL NOT NULL, percentile REAL NOT NULL);
  CREATE TABLE kev (
    key INTEGER PRIMARY KEY, vendor TEXT NOT NULL, product TEXT NOT NULL, added TEXT NOT NULL,
    ransomware INTEGER NOT NULL, entry TEXT NOT NULL
  );

  -- What has been loaded, and when: see state.ts.
  CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  `,
  // A KEV entry with no record is listed too, with no date of publication. This lists those already held, by their
  // names alone: the rest of their words come with the next catalogue.
  `
  INSERT INTO listing
    SELECT key, coalesce(1 + CAST((1 - sqrt(score)) * 64 AS INTEGER), 0), NULL, ''
    FROM kev LEFT JOIN epss USING (key) WHERE key NOT IN (SELECT key FROM record);
  INSERT INTO text (rowid, description, names)
    SELECT ((band + 1) << 34) - 1 - key, entry ->> 'name', concat_ws(' ', entry ->> 'vendor', entry ->> 'product', entry ->> 'name')
    FROM kev JOIN listing USING (key) WHERE key NOT IN (SELECT key FROM record) ORDER BY 1;
  INSERT OR IGNORE INTO product_name
    SELECT product, vendor, concat_ws(':', entry ->> 'vendor', entry ->> 'product')
    FROM kev WHERE product != '' AND key NOT IN (SELECT key FROM record);
  `,
];

/** Raise it when NVD's records are read into other facts than before. The next sync then reads every file again. */
export const NVD_READING = 3;

export type StoredFacts = string | Uint8Array;

/** Long records repeat themselves and shrink tenfold. For the rest, inflating would be most of the cost of a look-up. */
const COMPRESS_ABOVE_CHARS = 16_000;

export function encodeFacts(facts: CveFacts): StoredFacts {
  const json = JSON.stringify(facts);
  return json.length > COMPRESS_ABOVE_CHARS ? deflateRawSync(json, { level: 1 }) : json;
}

export function decodeFacts(stored: StoredFacts): CveFacts {
  return JSON.parse(typeof stored === "string" ? stored : inflateRawSync(stored).toString());
}

/** For CVEs too new to have an EPSS. */
export const UNSCORED_BAND = 0;
const SCORED_BANDS = 64;

/** Even steps of √EPSS, which is how EPSS weighs in a search. The highest scores come first. */
export function bandOf(epss: number | null): number {
  return epss === null ? UNSCORED_BAND : 1 + Math.floor((1 - Math.sqrt(epss)) * SCORED_BANDS);
}

/** The text index gives matches in rowid order, which this makes the order of bands, and within one the newest first. */
export function textRowid(band: number, key: number): number {
  return band * KEY_LIMIT + (KEY_LIMIT - 1 - key);
}

/** The inverse of `textRowid`, in SQL. */
export const KEY_OF_TEXT_ROW = `(${KEY_LIMIT - 1} - (text.rowid & ${KEY_LIMIT - 1}))`;
