import type { Message } from "../../core/message.ts";
import { explanationOf } from "../../core/problem.ts";
import { decodeUnicode } from "../../core/unicode-text.ts";
import type { Sqlite } from "../../store/sqlite.ts";
import type { Ecosystem } from "../../versions/ecosystems.ts";
import { messages } from "./messages.ts";
import { parseOsvRecord } from "./osv-record.ts";
import { forgetRecord, type ReducedRecord, storeRecord } from "./records/stored.ts";
import { toListings, toWholeRecord } from "./reduce.ts";

export interface StoredRecord {
  modified_ms: number;
  /** Of the file that it was read from, by which an archive's unchanged entries are passed over. */
  crc: number | null;
  broken: number;
}

export interface IncomingRecord {
  /** From the file's name, so that it is known for a broken record too. */
  id: string;
  read(): Uint8Array | Promise<Uint8Array>;
  crc?: number;
}

/** Changes one ecosystem of the mirror. The caller holds a transaction around it. */
export class MirrorWriter {
  readonly stored: ReadonlyMap<string, StoredRecord>;
  /** Whether any record was stored in the mirror's first format, which kept its listings alone. */
  readonly isOutdated: boolean;
  /** What is wrong with each record that could not be read. */
  readonly faults: Message[] = [];
  changed = 0;
  readonly #db: Sqlite;
  readonly #ecosystem: Ecosystem;

  constructor(db: Sqlite, ecosystem: Ecosystem) {
    this.#db = db;
    this.#ecosystem = ecosystem;
    const rows = db.all<StoredRecord & { id: string; is_whole: number }>(
      `SELECT id, modified_ms, crc, broken, EXISTS (SELECT 1 FROM remainders WHERE record = number) AS is_whole
       FROM records WHERE ecosystem = ?`,
      ecosystem.name,
    );
    // Without its checksum, a record of the first format is read again even though it has not changed.
    this.stored = new Map(rows.map((row) => [row.id, row.is_whole ? row : { ...row, crc: null }]));
    this.isOutdated = rows.some(({ is_whole, broken }) => !is_whole && !broken);
  }

  /** A broken record is counted, and one older than the stored copy is passed over: either way that copy stays. */
  async put({ id, read, crc }: IncomingRecord): Promise<void> {
    const storedMs = this.stored.get(id)?.modified_ms ?? 0;
    let reduced: ReducedRecord;
    let modifiedMs: number;
    try {
      const record = parseOsvRecord(JSON.parse(decodeUnicode(await read())));
      reduced = {
        ecosystem: this.#ecosystem,
        listings: toListings(record, this.#ecosystem),
        whole: toWholeRecord(record),
      };
      modifiedMs = Date.parse(record.modified ?? "") || 0;
    } catch (error) {
      this.faults.push(messages.record_fault({ id, cause: explanationOf(error) }));
      this.#note(id, { modified_ms: storedMs, crc: null, broken: 1 });
      return;
    }
    const number = this.#note(id, { modified_ms: Math.max(modifiedMs, storedMs), crc: crc ?? null, broken: 0 });
    if (modifiedMs < storedMs) return;
    if (this.stored.has(id)) forgetRecord(this.#db, number);
    storeRecord(this.#db, number, reduced);
    this.changed++;
  }

  remove(id: string): void {
    const removed = this.#db.all<{ number: number }>(
      "DELETE FROM records WHERE ecosystem = ? AND id = ? RETURNING number",
      this.#ecosystem.name,
      id,
    );
    for (const { number } of removed) forgetRecord(this.#db, number);
    this.changed++;
  }

  /** Marks the ecosystem as loaded just now, and returns how many records it has. */
  finish(): number {
    const { name } = this.#ecosystem;
    const totals = this.#db.get<{ total: number; broken: number; newest: number }>(
      "SELECT count(*) AS total, total(broken) AS broken, max(modified_ms) AS newest FROM records WHERE ecosystem = ?",
      name,
    );
    const { total = 0, broken = 0, newest = 0 } = totals ?? {};
    this.#db.run(
      "INSERT OR REPLACE INTO ecosystems (name, fetched_at, as_of, records, broken, releases) VALUES (?, ?, ?, ?, ?, ?)",
      name,
      new Date().toISOString(),
      newest ? new Date(newest).toISOString() : null,
      total - broken,
      broken,
      JSON.stringify(this.#releases()),
    );
    return total - broken;
  }

  #releases(): string[] {
    if (!this.#ecosystem.release) return [];
    const rows = this.#db.all<{ release: string }>(
      `SELECT DISTINCT branch.value ->> 'release' AS release FROM listings, json_each(branches) AS branch
       WHERE ecosystem = ? AND release IS NOT NULL`,
      this.#ecosystem.name,
    );
    return rows.map(({ release }) => release).sort(new Intl.Collator("en", { numeric: true }).compare);
  }

  #note(id: string, { modified_ms, crc, broken }: StoredRecord): number {
    const [row] = this.#db.all<{ number: number }>(
      `INSERT INTO records (ecosystem, id, modified_ms, crc, broken) VALUES (?1, ?2, ?3, ?4, ?5)
       ON CONFLICT (ecosystem, id) DO UPDATE SET modified_ms = ?3, crc = ?4, broken = ?5 RETURNING number`,
      this.#ecosystem.name,
      id,
      modified_ms,
      crc,
      broken,
    );
    return (row as { number: number }).number;
  }
}
