import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
// The one import of the driver. It mirrors node:sqlite, which can take its place once Node 20 is left behind.
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { explanationOf, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";

export type SqlValue = string | number | bigint | Uint8Array | null;

const BUSY_TIMEOUT_MS = 10_000;
const WAL_RETRY_MS = 10;
const SQLITE_BUSY = 5;
const MAX_MAPPED_BYTES = 2e9;
const MAX_KEPT_STATEMENTS = 500;

/** A connection that keeps its prepared statements. Text is read back cut at its first NUL: strip them, or use a blob. */
export class Sqlite {
  readonly #db: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(path: string, { busyTimeoutMs = BUSY_TIMEOUT_MS }: { busyTimeoutMs?: number } = {}) {
    this.#db = new DatabaseSync(path, { timeout: busyTimeoutMs });
  }

  statement(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= MAX_KEPT_STATEMENTS) this.#statements.clear();
      statement = this.#db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.statement(sql).get(...values);
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.statement(sql).all(...values);
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.statement(sql).run(...values).changes);
  }

  exec(sql: string): void {
    this.#db.exec(sql);
  }

  transaction<T>(work: () => T): T {
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      this.#rollBack();
      throw error;
    }
  }

  /** For loading a stream. Nothing else may use this connection until it settles. */
  async longTransaction<T>(work: () => Promise<T>): Promise<T> {
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = await work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      this.#rollBack();
      throw error;
    }
  }

  get isInTransaction(): boolean {
    return this.#db.isTransaction;
  }

  close(): void {
    if (this.#db.isOpen) this.#db.close();
  }

  #rollBack(): void {
    // After some errors, a full disk among them, SQLite has rolled back already.
    if (this.isInTransaction) this.exec("ROLLBACK");
  }
}

/** Opens or creates a database in WAL mode, in which readers never wait for a writer. */
export function openSqlite(path: string): Sqlite {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const isNew = !existsSync(path);
  const db = new Sqlite(path);
  try {
    // A folder that was there already may be open to others. SQLite gives its log the mode of this file.
    if (isNew) chmodSync(path, 0o600);
    enterWalMode(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** When two processes switch a new file together, SQLite fails one at once, where elsewhere it would wait. */
function enterWalMode(db: Sqlite): void {
  const giveUpAt = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      db.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || performance.now() > giveUpAt) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAL_RETRY_MS);
    }
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && "errcode" in error && error.errcode === SQLITE_BUSY;
}

/**
 * Opens a mirror or cache, which can be rebuilt from its sources. `steps` is its format: SQL that takes version N to
 * N + 1. Append to it and never edit it. A file from a newer release is refused untouched.
 */
export function openMirror(path: string, steps: readonly string[]): Sqlite {
  let db: Sqlite | undefined;
  try {
    db = openSqlite(path);
    // A power cut may lose the last commits, which the next sync loads again; it cannot corrupt the file.
    db.exec("PRAGMA synchronous = NORMAL");
    upgrade(db, steps);
    return db;
  } catch (error) {
    db?.close();
    throw unavailable(messages.mirror_unreadable({ path, cause: explanationOf(error) }), {
      rule: "mirror_unreadable",
      cause: error,
    });
  }
}

/** For readers: undefined until a sync has made the file, and looked for again at each call. */
export function mirrorReader(path: string, steps: readonly string[]): { get(): Sqlite | undefined; close(): void } {
  let db: Sqlite | undefined;
  return {
    get() {
      if (!db && existsSync(path)) {
        db = openMirror(path, steps);
        // Look-ups land all over the file, and this spares each a system call for every page.
        db.exec(`PRAGMA mmap_size = ${MAX_MAPPED_BYTES}`);
      }
      return db;
    },
    close: () => db?.close(),
  };
}

function upgrade(db: Sqlite, steps: readonly string[]): void {
  const version = (): number => db.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
  if (version() === steps.length) return;
  db.transaction(() => {
    if (version() > steps.length) throw unavailable(messages.mirror_newer());
    for (const step of steps.slice(version())) db.exec(step);
    db.exec(`PRAGMA user_version = ${steps.length}`);
  });
}
