import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import { cweNumber } from "../names.ts";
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

/** Keeps the records and all that is derived from them in step. Use it within a transaction, and `flush` at its end. */
export class MirrorWriter {
  readonly #db: Sqlite;
  readonly #pendingText = new Map<number, TextRow>();

  constructor(db: Sqlite) {
    this.#db = db;
  }

  /** Stores a record unless a later one is there. NVD changes content without moving the date, so an equal date wins. */
  put(facts: CveFacts): "stored" | "kept" | "broken" {
    const key = keyOf(facts.id);
    if (key === undefined) return "broken";
    const old = this.#db.get<{ modified: string; facts: StoredFacts }>(
      "SELECT modified, facts FROM record WHERE key = ?",
      key,
    );
    if (old && old.modified > facts.modified) return "kept";
    const stored = encodeFacts(facts);
    if (old && isSame(old.facts, stored)) return "kept";
    if (old) this.#unlist(key, decodeFacts(old.facts));
    this.#db.run("INSERT OR REPLACE INTO record VALUES (?, ?, ?)", key, facts.modified, stored);
    if (facts.status !== "Rejected") this.#list(key, facts);
    return "stored";
  }

  /** Indexes a record's text again, after its EPSS band or its KEV entry has changed. */
  reindex(key: number): void {
    const row = this.#db.get<{ facts: StoredFacts }>(
      "SELECT facts FROM record JOIN listing USING (key) WHERE key = ?",
      key,
    );
    if (!row) return;
    this.#removeText(key);
    this.#addText(key, decodeFacts(row.facts));
  }

  flush(): void {
    for (const [rowid, { description, names }] of [...this.#pendingText].sort(([a], [b]) => a - b)) {
      this.#db.run("INSERT INTO text (rowid, description, names) VALUES (?, ?, ?)", rowid, description, names);
    }
    this.#pendingText.clear();
  }

  #list(key: number, facts: CveFacts): void {
    this.#addText(key, facts);
    for (const cwe of facts.cwes) this.#db.run("INSERT OR IGNORE INTO weakness VALUES (?, ?)", cweNumber(cwe), key);
    for (const { vendor, product, label } of productsOf(facts.affected)) {
      this.#db.run("INSERT OR IGNORE INTO product VALUES (?, ?, ?)", vendor, product, key);
      this.#db.run("INSERT OR IGNORE INTO product_name VALUES (?, ?, ?)", product, vendor, label);
    }
    for (const pair of aliasesOf(facts.affected))
      this.#db.run("INSERT OR IGNORE INTO product_alias VALUES (?, ?, ?)", ...pair);
  }

  #unlist(key: number, facts: CveFacts): void {
    this.#removeText(key);
    for (const cwe of facts.cwes) this.#db.run("DELETE FROM weakness WHERE cwe = ? AND key = ?", cweNumber(cwe), key);
    for (const { vendor, product } of productsOf(facts.affected)) {
      this.#db.run("DELETE FROM product WHERE vendor = ? AND product = ? AND key = ?", vendor, product, key);
    }
  }

  #addText(key: number, facts: CveFacts): void {
    const known = this.#db.get<{ score: number | null; entry: string | null }>(
      "SELECT score, entry FROM (SELECT ? AS key) LEFT JOIN epss USING (key) LEFT JOIN kev USING (key)",
      key,
    );
    const band = bandOf(known?.score ?? null);
    const kev: KevEntry | null = JSON.parse(known?.entry ?? "null");
    this.#db.run("INSERT INTO listing VALUES (?, ?, ?, ?)", key, band, facts.cvss?.score ?? null, facts.published);
    this.#pendingText.set(textRowid(band, key), { description: facts.description, names: namesOf(facts, kev) });
    if (this.#pendingText.size >= TEXT_BATCH_ROWS) this.flush();
  }

  #removeText(key: number): void {
    const listed = this.#db.get<{ band: number }>("SELECT band FROM listing WHERE key = ?", key);
    if (!listed) return;
    this.#db.run("DELETE FROM listing WHERE key = ?", key);
    const rowid = textRowid(listed.band, key);
    if (!this.#pendingText.delete(rowid)) this.#db.run("DELETE FROM text WHERE rowid = ?", rowid);
  }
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
