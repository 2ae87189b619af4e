import { sql } from "kysely";
import { explanationOf, Failure, toProblem, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { MIGRATIONS } from "./migrations/index.ts";
import { exclusively, isPostgres, type UserDb } from "./user-db.ts";

type Tables = { kysely_migration: { name: string; timestamp: string } };

/** Whoever changes the shape of the database holds this. */
export const SCHEMA_LOCK = "schema";

/** Brings the database up to date, all at once or not at all. Any number of processes may do so together. */
export async function migrate(db: UserDb): Promise<void> {
  try {
    if ((await pendingMigrations(db)).length === 0) return;
    await exclusively(db, SCHEMA_LOCK, migrateWithin);
  } catch (error) {
    if (error instanceof Failure || toProblem(error).code !== "internal") throw error;
    throw unavailable(messages.upgrade_failed({ cause: explanationOf(error) }), {
      cause: error,
    });
  }
}

/** Call it in a transaction that holds SCHEMA_LOCK. */
export async function migrateWithin(tx: UserDb): Promise<void> {
  await applyMigrations(tx, await pendingMigrations(tx));
}

/** Throws for a database from a newer release. */
export async function pendingMigrations(db: UserDb): Promise<string[]> {
  const applied = await appliedMigrations(db);
  if (applied.some((name) => !Object.hasOwn(MIGRATIONS, name))) {
    throw unavailable(messages.database_newer(), {
      rule: "newer_format",
    });
  }
  return Object.keys(MIGRATIONS).filter((name) => !applied.includes(name));
}

/** As `migrateWithin`, but only as far as `names` go. */
export async function applyMigrations(tx: UserDb, names: readonly string[]): Promise<void> {
  await tx.schema
    .createTable("kysely_migration")
    .ifNotExists()
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("timestamp", "text", (column) => column.notNull())
    .execute();
  for (const [name, migration] of Object.entries(MIGRATIONS)) {
    if (!names.includes(name)) continue;
    await migration.up(tx);
    const row = { name, timestamp: new Date().toISOString() };
    await tx.withTables<Tables>().insertInto("kysely_migration").values(row).execute();
  }
}

async function appliedMigrations(db: UserDb): Promise<string[]> {
  const table = isPostgres(db)
    ? sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'kysely_migration'`
    : sql`select 1 from sqlite_schema where name = 'kysely_migration'`;
  if ((await table.execute(db)).rows.length === 0) return [];
  const rows = await db.withTables<Tables>().selectFrom("kysely_migration").select("name").execute();
  return rows.map(({ name }) => name);
}
