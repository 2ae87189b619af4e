import { Kysely, SqliteDialect } from "kysely";
import { explanationOf, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { migrate } from "./migrate.ts";
import { DATABASE_UNAVAILABLE } from "./outage.ts";
import { openSqlite, type Sqlite, type SqlValue } from "./sqlite.ts";
import { type UserDb, withoutNuls } from "./user-db.ts";

/** Result codes that tell of the file or the machine, not of the statement: BUSY, READONLY, IOERR, CORRUPT, CANTOPEN, NOTADB. */
const FILE_FAULTS = new Set([5, 8, 10, 11, 14, 26]);

export async function openSqliteUserDb(path: string): Promise<UserDb> {
  const sqlite = reportingFaults(path, () => openSqlite(path));
  // With the driver's own setting, a power cut could lose the last commits, and so bring back a revoked key.
  sqlite.exec("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
  const db: UserDb = new Kysely({ dialect: dialectOf(sqlite, path) });
  try {
    await migrate(db);
    return db;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

function dialectOf(sqlite: Sqlite, path: string): SqliteDialect {
  const bound = (values: readonly unknown[]): SqlValue[] => withoutNuls(values) as SqlValue[];
  const readers = new WeakMap<object, boolean>();

  function adapted(sql: string): string {
    // A deferred transaction that reads and then writes fails at once if another process wrote in between.
    if (sql === "begin") return "begin immediate";
    // After some errors, a full disk among them, SQLite has rolled back already; a second try would hide the first error.
    return sql === "rollback" && !sqlite.isInTransaction ? "select 1" : sql;
  }

  return new SqliteDialect({
    database: {
      close: () => sqlite.close(),
      prepare(sql) {
        const statement = reportingFaults(path, () => sqlite.statement(adapted(sql)));
        const reader = readers.get(statement) ?? statement.columns().length > 0;
        readers.set(statement, reader);
        return {
          reader,
          all: (values) => reportingFaults(path, () => statement.all(...bound(values))),
          run: (values) => reportingFaults(path, () => statement.run(...bound(values))),
          iterate: (values) => statement.iterate(...bound(values)),
        };
      },
    },
  });
}

function reportingFaults<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // The low byte of an extended result code is the primary one.
    const code = error instanceof Error && "errcode" in error ? Number(error.errcode) & 0xff : 0;
    if (!FILE_FAULTS.has(code)) throw error;
    throw unavailable(messages.database_file_unusable({ path, cause: explanationOf(error) }), {
      rule: DATABASE_UNAVAILABLE,
      cause: error,
    });
  }
}
