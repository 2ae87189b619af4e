import { type Kysely, PostgresAdapter, sql } from "kysely";
import { systemCode } from "../core/problem.ts";

/**
 * What users have stored, which cannot be rebuilt. Each room declares its own tables and sees no others:
 * `db.withTables<ChatTables>()`. Queries keep to SQL that SQLite and PostgreSQL share. On both, integers and sums come
 * back as numbers, and a NUL in text is stored as U+FFFD.
 */
export type UserDb = Kysely<Record<never, never>>;

export function isPostgres<Tables>(db: Kysely<Tables>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/**
 * A transaction that no other with the same `name` overlaps, in any process: for work that reads, decides and then
 * writes. SQLite has one writer at a time anyway.
 */
export function exclusively<Tables, T>(
  db: Kysely<Tables>,
  name: string,
  work: (tx: Kysely<Tables>) => Promise<T>,
): Promise<T> {
  return db.transaction().execute(async (tx) => {
    if (isPostgres(tx)) await sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`.execute(tx);
    return work(tx);
  });
}

/** For writes that a power cut may lose: on SQLite they do not hold up the whole process until the disk has them. */
export function unflushed<Tables, T>(db: Kysely<Tables>, work: (db: Kysely<Tables>) => Promise<T>): Promise<T> {
  if (isPostgres(db)) return work(db);
  return db.connection().execute(async (connection) => {
    await sql`pragma synchronous = normal`.execute(connection);
    try {
      return await work(connection);
    } finally {
      await sql`pragma synchronous = full`.execute(connection);
    }
  });
}

/** Reads the database as it was at one moment, and holds up no writer. */
export function snapshot<T>(db: UserDb, read: (view: UserDb) => Promise<T>): Promise<T> {
  return db.connection().execute(async (view) => {
    await sql.raw(isPostgres(db) ? "begin isolation level repeatable read read only" : "begin deferred").execute(view);
    try {
      await allowPauses(view);
      return await read(view);
    } finally {
      await sql`rollback`.execute(view);
    }
  });
}

/** For a transaction that waits on slow files between its statements, which PostgreSQL would otherwise end. */
export async function allowPauses(tx: UserDb): Promise<void> {
  if (isPostgres(tx)) await sql`set local idle_in_transaction_session_timeout = 0`.execute(tx);
}

/** Whether a write failed because a row that it refers to is not there: PostgreSQL's code, or SQLite's. */
export function lacksParent(error: unknown): boolean {
  return systemCode(error) === "23503" || (error instanceof Error && "errcode" in error && error.errcode === 787);
}

/** PostgreSQL refuses a NUL in text, and SQLite's driver reads text back cut at one. */
export function withoutNuls(values: readonly unknown[]): unknown[] {
  return values.map((value) => (typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value));
}
