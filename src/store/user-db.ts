import { Kysely, Migrator, SqliteDialect } from "kysely";
import { messageOf, unavailable } from "../core/problem.ts";
import { MIGRATIONS } from "./migrations/index.ts";
import { openSqlite, type Sqlite, type SqlValue } from "./sqlite.ts";

/**
 * What users have stored, which cannot be rebuilt. Each room declares its own tables and sees no others:
 * `db.withTables<ChatTables>()`. Queries keep to SQL that SQLite and PostgreSQL share.
 */
export type UserDb = Kysely<Record<never, never>>;

export async function openUserDb(path: string): Promise<UserDb> {
  const sqlite = openSqlite(path);
  sqlite.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
  const db: UserDb = new Kysely({ dialect: sqliteDialect(sqlite) });
  try {
    await migrate(db, sqlite);
    return db;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

async function migrate(db: UserDb, sqlite: Sqlite): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const applied = sqlite.get("SELECT 1 FROM sqlite_schema WHERE name = 'kysely_migration'")
    ? sqlite.all<{ name: string }>("SELECT name FROM kysely_migration")
    : [];
  if (applied.some(({ name }) => !Object.hasOwn(MIGRATIONS, name))) {
    throw unavailable("The user database was written by a newer release of vigia. Upgrade vigia to open it.", {
      rule: "newer_format",
    });
  }
  if (applied.length === Object.keys(MIGRATIONS).length) return;
  // Kysely takes no lock on SQLite, and two processes may start at once.
  await sqlite.longTransaction(async () => {
    const { error } = await migrator.migrateToLatest();
    if (error) throw unavailable(`The user database could not be upgraded: ${messageOf(error)}`, { cause: error });
  });
}

function sqliteDialect(sqlite: Sqlite): SqliteDialect {
  return new SqliteDialect({
    database: {
      close: () => sqlite.close(),
      prepare(sql) {
        // A deferred transaction that reads and then writes fails at once if another process wrote in between.
        const statement = sqlite.statement(sql === "begin" ? "begin immediate" : sql);
        return {
          reader: statement.columns().length > 0,
          all: (values) => statement.all(...(values as SqlValue[])),
          run: (values) => statement.run(...(values as SqlValue[])),
          iterate: (values) => statement.iterate(...(values as SqlValue[])),
        };
      },
    },
  });
}
