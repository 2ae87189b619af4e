import type { Message } from "../../core/message.ts";
import { explanationOf } from "../../core/problem.ts";
import type { Sqlite } from "../../store/sqlite.ts";
import type { Ecosystem } from "../../versions/ecosystems.ts";
import { type IncomingRecord, latestCredibleMs, modifiedMsOf, readIncoming } from "./incoming.ts";
import { messages } from "./messages.ts";
import { forgetRecord, type ReducedRecord, storeRecord } from "./records/stored.ts";
import { toListings, toWholeRecord } from "./reduce.ts";

export interface StoredRecord {
  modified_ms: number;
  /** Of the file that it was read from, by which an archive's unchanged entries are passed over. */
  crc: number | null;
  broken: number;
}

/** Changes one ecosystem of the mirror. The caller holds a transaction around it. */
export class MirrorWriter {
  readonly stored: ReadonlyMap<string, StoredRecord>;
  /** What is wrong with each record that could not be read. */
  readonly faults: Message[] = [];
  changed = 0;
  readonly #db: Sqlite;
  readonly #ecosystem: Ecosystem;
  /** The records that were stored in the mirror's first format, which kept their listings alone. */
  readonly #outdated: ReadonlySet<string>;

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
    this.#outdated = new Set(rows.flatMap(({ id, is_whole, broken }) => (is_whole || broken ? [] : id)));
  }

  /** Whether records must be read again that have not changed. */
  get isOutdated(): boolean {
    return this.#outdated.size > 0;
  }

  /**
   * A broken record is counted, and one older than the stored copy is passed over: either way that copy stays. An
   * export that is older than the mirror gives only what is newer than the mirror's copy, or than its removal.
   */
  async put(incoming: IncomingRecord, isOlderExport = false): Promise<void> {
    const { id, crc = null } = incoming;
    const ecosystem = this.#ecosystem;
    const stored = this.stored.get(id);
    let reduced: ReducedRecord;
    let modifiedMs: number;
    try {
      const record = await readIncoming(incoming);
      reduced = { ecosystem, listings: toListings(record, ecosystem), whole: toWholeRecord(record) };
      modifiedMs = modifiedMsOf(record);
    } catch (error) {
      this.faults.push(messages.record_fault({ id, cause: explanationOf(error) }));
      if (!isOlderExport) this.#note(id, { modified_ms: stored?.modified_ms ?? 0, crc: null, broken: 1 });
      return;
    }
    if (!this.#supersedes(id, modifiedMs, isOlderExport)) {
      // Its checksum is not kept, since a stored checksum vouches for the stored date.
      if (stored?.broken && !isOlderExport) this.#note(id, { ...stored, crc: null, broken: 0 });
      return;
    }
    const number = this.#note(id, { modified_ms: modifiedMs, crc, broken: 0 });
    if (stored) forgetRecord(this.#db, number);
    storeRecord(this.#db, number, reduced);
    this.changed++;
  }

  /** Its date is remembered, so that an older export does not bring it back. */
  remove(id: string): void {
    const { name } = this.#ecosystem;
    const removed = this.#db.all<{ number: number; modified_ms: number }>(
      "DELETE FROM records WHERE ecosystem = ? AND id = ? RETURNING number, modified_ms",
      name,
      id,
    );
    for (const { number, modified_ms } of removed) {
      forgetRecord(this.#db, number);
      this.#db.run(
        "INSERT OR REPLACE INTO dropped (ecosystem, id, modified_ms) VALUES (?, ?, ?)",
        name,
        id,
        modified_ms,
      );
      this.changed++;
    }
  }

  /** Marks the ecosystem as loaded just now, which an older export does not earn, and returns how many records it has. */
  finish(isOlderExport: boolean): number {
    const { name } = this.#ecosystem;
    const totals = this.#db.get<{ total: number; broken: number; newest: number; fetched_at: string | null }>(
      `SELECT count(*) AS total, total(broken) AS broken, max(modified_ms) FILTER (WHERE modified_ms <= ?2) AS newest,
         (SELECT fetched_at FROM ecosystems WHERE name = ?1) AS fetched_at
       FROM records WHERE ecosystem = ?1`,
      name,
      latestCredibleMs(),
    );
    const { total = 0, broken = 0, newest = 0, fetched_at } = totals ?? {};
    this.#db.run(
      "INSERT OR REPLACE INTO ecosystems (name, fetched_at, as_of, records, broken, releases) VALUES (?, ?, ?, ?, ?, ?)",
      name,
      (isOlderExport && fetched_at) || new Date().toISOString(),
      newest ? new Date(newest).toISOString() : null,
      total - broken,
      broken,
      JSON.stringify(this.#releases()),
    );
    return total - broken;
  }

  #supersedes(id: string, modifiedMs: number, isOlderExport: boolean): boolean {
    const stored = this.stored.get(id);
    if (!stored) return !isOlderExport || modifiedMs > (this.#droppedMs(id) ?? -1);
    if (!isOlderExport) return modifiedMs >= stored.modified_ms || stored.modified_ms > latestCredibleMs();
    return modifiedMs > stored.modified_ms || (modifiedMs === stored.modified_ms && this.#outdated.has(id));
  }

  #droppedMs(id: string): number | undefined {
    const sql = "SELECT modified_ms FROM dropped WHERE ecosystem = ? AND id = ?";
    return this.#db.get<{ modified_ms: number }>(sql, this.#ecosystem.name, id)?.modified_ms;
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
