import type { Sqlite } from "../../../store/sqlite.ts";
import { idOf, keyOf } from "../id.ts";
import { factsFromKev } from "../kev-only.ts";
import { cweNumber, productKey, vendorKey } from "../names.ts";
import type { CveFacts, KevEntry } from "../schema.ts";
import { bandOf, decodeFacts, encodeFacts, type StoredFacts, textRowid } from "./format.ts";
import { aliasesOf, productsOf } from "./products.ts";

interface TextRow {
  description: string;
  names: string;
}

/** FTS5 writes out a segment whenever a rowid is lower than the last, so rows are gathered and added in order. */
const TEXT_BATCH_ROWS = 5000;
/** A long list of products would make the record count as a long text, and rank it low. */
const MAX_NAMES_INDEXED = 6;

/** A product that KEV alone names goes by KEV's label, but only until a record names it. */
const FORGET_KEV_NAMES = `
  DELETE FROM product_name AS name WHERE (product, vendor) IN (SELECT product, vendor FROM kev)
  AND NOT EXISTS (SELECT 1 FROM product WHERE product.vendor = name.vendor AND product.product = name.product)`;
const ADD_KEV_NAMES = `
  INSERT OR IGNORE INTO product_name SELECT product, vendor, concat_ws(':', entry ->> 'vendor', entry ->> 'product')
  FROM kev WHERE product != '' AND key NOT IN (SELECT key FROM record)`;

/** All that the mirror has under one key. */
interface Held {
  key: number;
  modified: string | null;
  facts: StoredFacts | null;
  score: number | null;
  kev: KevEntry | null;
}

/**
 * Keeps the records, the KEV entries that stand in for missing ones, and all that is derived from them in step. Make it
 * within a transaction, and `finish` at its end.
 */
export class MirrorWriter {
  readonly #db: Sqlite;
  readonly #pendingText = new Map<number, TextRow>();

  constructor(db: Sqlite) {
    this.#db = db;
    db.run(FORGET_KEV_NAMES);
  }

  /** Stores a record unless a later one is there. NVD changes content without moving the date, so an equal date wins. */
  put(facts: CveFacts): "stored" | "kept" | "broken" {
    const key = keyOf(facts.id);
    if (key === undefined) return "broken";
    const old = this.#held(key);
    if (old.modified !== null && old.modified > facts.modified) return "kept";
    const stored = encodeFacts(facts);
    if (old.facts !== null && isSame(old.facts, stored)) return "kept";
    this.#unlist(old);
    this.#db.run("INSERT OR REPLACE INTO record VALUES (?, ?, ?)", key, facts.modified, stored);
    this.#list(old, facts);
    return "stored";
  }

  /** Adds or replaces a KEV entry, or with null removes it. */
  putKev(key: number, entry: KevEntry | null): void {
    const old = this.#held(key);
    this.#unlist(old);
    this.#db.run("DELETE FROM kev WHERE key = ?", key);
    if (entry) {
      const vendor = vendorKey(entry.vendor);
      const columns = [
        vendor,
        productKey(entry.product, vendor),
        entry.date_added,
        Number(entry.ransomware === "known"),
      ];
      this.#db.run("INSERT INTO kev VALUES (?, ?, ?, ?, ?, ?)", key, ...columns, JSON.stringify(entry));
    }
    const held = { ...old, kev: entry };
    const facts = factsOf(held);
    if (facts) this.#list(held, facts);
  }

  /** Indexes a listed CVE's text again, after its EPSS band has changed. */
  reindex(key: number): void {
    const held = this.#held(key);
    const facts = factsOf(held);
    this.#removeText(key);
    if (facts) this.#addText(held, facts);
  }

  finish(): void {
    this.#flushText();
    this.#db.run(ADD_KEV_NAMES);
  }

  #held(key: number): Held {
    const row = this.#db.get<Omit<Held, "key" | "kev"> & { entry: string | null }>(
      `SELECT modified, facts, score, entry FROM (SELECT ? AS key)
       LEFT JOIN record USING (key) LEFT JOIN epss USING (key) LEFT JOIN kev USING (key)`,
      key,
    );
    const { modified = null, facts = null, score = null, entry } = row ?? {};
    return { key, modified, facts, score, kev: entry ? JSON.parse(entry) : null };
  }

  #list(held: Held, facts: CveFacts): void {
    const { key, kev } = held;
    if (facts.status === "Rejected" && !kev) return;
    this.#addText(held, facts);
    for (const cwe of facts.cwes) this.#db.run("INSERT OR IGNORE INTO weakness VALUES (?, ?)", cweNumber(cwe), key);
    for (const { vendor, product, label } of productsOf(facts.affected)) {
      this.#db.run("INSERT OR IGNORE INTO product VALUES (?, ?, ?)", vendor, product, key);
      this.#db.run("INSERT OR IGNORE INTO product_name VALUES (?, ?, ?)", product, vendor, label);
    }
    for (const pair of aliasesOf(facts.affected))
      this.#db.run("INSERT OR IGNORE INTO product_alias VALUES (?, ?, ?)", ...pair);
  }

  #unlist(held: Held): void {
    const { key } = held;
    const facts = factsOf(held);
    if (!facts) return;
    this.#removeText(key);
    for (const cwe of facts.cwes) this.#db.run("DELETE FROM weakness WHERE cwe = ? AND key = ?", cweNumber(cwe), key);
    for (const { vendor, product } of productsOf(facts.affected)) {
      this.#db.run("DELETE FROM product WHERE vendor = ? AND product = ? AND key = ?", vendor, product, key);
    }
  }

  #addText({ key, score, kev }: Held, facts: CveFacts): void {
    const band = bandOf(score);
    this.#db.run("INSERT INTO listing VALUES (?, ?, ?, ?)", key, band, facts.cvss?.score ?? null, facts.published);
    this.#pendingText.set(textRowid(band, key), { description: facts.description, names: namesOf(facts, kev) });
    if (this.#pendingText.size >= TEXT_BATCH_ROWS) this.#flushText();
  }

  #removeText(key: number): void {
    const listed = this.#db.get<{ band: number }>("SELECT band FROM listing WHERE key = ?", key);
    if (!listed) return;
    this.#db.run("DELETE FROM listing WHERE key = ?", key);
    const rowid = textRowid(listed.band, key);
    if (!this.#pendingText.delete(rowid)) this.#db.run("DELETE FROM text WHERE rowid = ?", rowid);
  }

  #flushText(): void {
    for (const [rowid, { description, names }] of [...this.#pendingText].sort(([a], [b]) => a - b)) {
      this.#db.run("INSERT INTO text (rowid, description, names) VALUES (?, ?, ?)", rowid, description, names);
    }
    this.#pendingText.clear();
  }
}

function factsOf({ key, facts, kev }: Held): CveFacts | null {
  return facts === null ? kev && factsFromKev(idOf(key), kev) : decodeFacts(facts);
}

function namesOf({ affected }: CveFacts, kev: KevEntry | null): string {
  const names = new Set<string>();
  for (const { vendor, product } of affected) {
    if (names.size >= 2 * MAX_NAMES_INDEXED) break;
    names.add(vendor).add(product);
  }
  if (kev) names.add(kev.vendor).add(kev.product).add(kev.name);
  names.delete("n/a");
  return [...names].join(" ");
}

function isSame(a: StoredFacts, b: StoredFacts): boolean {
  return typeof a === "string" || typeof b === "string" ? a === b : Buffer.compare(a, b) === 0;
}
