import { join } from "node:path";
import { explanationOf, refused, toProblem } from "../../core/problem.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import { applyMigrations, migrateWithin, SCHEMA_LOCK } from "../migrate.ts";
import { allowPauses, exclusively, type UserDb } from "../user-db.ts";
import { notABackup } from "./archive.ts";
import { backUp, backupName } from "./backup.ts";
import { type AnyTables, type Contents, TABLES, UNSAVED_TABLES } from "./format.ts";
import { HomeSwap } from "./home-swap.ts";
import { messages } from "./messages.ts";
import { type Item, readBackup } from "./read.ts";
import { type FileTable, fileOfBlob, type Stores } from "./stores.ts";

export interface RestoreOptions {
  /** Whether data that is there already may go. It is backed up first. */
  replace: boolean;
  signal: AbortSignal;
}

export interface RestoreReport extends Contents {
  created_at: string;
  /** A backup of what was replaced. */
  replaced_saved_to: string | null;
  /** Settings files of the backup that were put beside different ones. */
  settings_set_aside: string[];
}

interface Inspection {
  contents: Contents & { created_at: string };
  incomingFiles: Set<string>;
}

/**
 * All or nothing. The whole backup is checked first. The database's commit is the last step, and until then no row
 * leads to the new blobs; so a restore that was killed has changed nothing that running it again does not finish.
 */
export async function restore(stores: Stores, path: string, options: RestoreOptions): Promise<RestoreReport> {
  const swap = new HomeSwap(stores.home);
  try {
    const { contents, incomingFiles } = await inspect(path, swap, options.signal);
    const replaced_saved_to = await makeRoom(stores, swap, options);
    const outgoingFiles = await fileIds(stores.db);
    const settings_set_aside = await exclusively(stores.db, SCHEMA_LOCK, async (tx) => {
      await allowPauses(tx);
      await load({ ...stores, db: tx }, path, options.signal);
      return swap.apply();
    }).catch(async (error: unknown) => {
      swap.undo();
      // The first error is the one to report.
      await removeOrphanedBlobs(stores, incomingFiles).catch(() => {});
      throw error;
    });
    await removeOrphanedBlobs(stores, outgoingFiles);
    return { ...contents, replaced_saved_to, settings_set_aside };
  } finally {
    swap.cleanUp();
  }
}

/** Reads the backup to its end, and stages its part of the data folder. */
async function inspect(path: string, swap: HomeSwap, signal: AbortSignal): Promise<Inspection> {
  const rows = Object.fromEntries([...TABLES.keys()].map((table) => [table, 0]));
  const contents = { created_at: "", rows, blobs: 0, home_files: 0 };
  const incomingFiles = new Set<string>();
  for await (const item of readBackup(path, signal)) {
    if (item.kind === "manifest") contents.created_at = item.manifest.created_at;
    if (item.kind === "rows") rows[item.table] = (rows[item.table] ?? 0) + item.rows.length;
    if (item.kind === "blob") {
      incomingFiles.add(fileOfBlob(item.key));
      contents.blobs++;
    }
    if (item.kind === "home") {
      swap.stage(item.path, item.bytes, item.mtime);
      contents.home_files++;
    }
  }
  return { contents, incomingFiles };
}

/** Refuses to lose data, or saves it and returns where. */
async function makeRoom(stores: Stores, swap: HomeSwap, { replace, signal }: RestoreOptions): Promise<string | null> {
  const inUse = [...(await tablesInUse(stores.db)), ...swap.foldersInUse()];
  if (inUse.length === 0) return null;
  if (!replace) {
    throw refused("not_empty", messages.not_empty({ in_use: inUse }));
  }
  const path = join(stores.home, backupName("before-restore"));
  await backUp(stores, path, signal);
  return path;
}

/** A new installation has the operator, and a sign-in once it has been served. */
async function tablesInUse(db: UserDb): Promise<string[]> {
  const inUse: string[] = [];
  for (const table of TABLES.keys()) {
    let query = db.withTables<AnyTables>().selectFrom(table).selectAll().limit(1);
    if (table === "users") query = query.where("id", "!=", OPERATOR_ID);
    if (table === "credentials") query = query.where("kind", "=", "key");
    if (await query.executeTakeFirst()) inUse.push(table);
  }
  return inUse;
}

/** The tables are made anew as the backup's release had them, filled, and then upgraded like any others. */
async function load({ db: tx, blobs }: Stores, path: string, signal: AbortSignal): Promise<void> {
  for (const table of [...TABLES.keys(), ...UNSAVED_TABLES].reverse()) await tx.schema.dropTable(table).execute();
  for await (const item of readBackup(path, signal)) {
    if (item.kind === "blob") await blobs.put(item.key, item.bytes);
    else
      await writeRows(tx, item).catch((error: unknown) => {
        throw toProblem(error).code === "internal" ? notABackup(path, explanationOf(error)) : error;
      });
  }
  await migrateWithin(tx);
}

async function writeRows(tx: UserDb, item: Item): Promise<void> {
  const tables = tx.withTables<AnyTables>();
  if (item.kind === "manifest") {
    await applyMigrations(tx, item.manifest.migrations);
    // A migration has made the operator, whom the backup has too.
    await tables.deleteFrom("users").execute();
  }
  if (item.kind === "rows") await tables.insertInto(item.table).values(item.rows).execute();
  if (item.kind === "end") {
    const expired = item.end.deleted_files.map((id) => ({ id, expires_at: new Date(0).toISOString() }));
    for (const { id = null, ...changes } of [...item.end.settled_files, ...expired]) {
      await tables.updateTable("files").set(changes).where("id", "=", id).execute();
    }
  }
}

/** Of these files only, because the store may hold things that are not ours. */
async function removeOrphanedBlobs({ db, blobs }: Stores, files: Set<string>): Promise<void> {
  if (files.size === 0) return;
  const kept = await fileIds(db);
  for await (const key of blobs.keys()) {
    if (files.has(fileOfBlob(key)) && !kept.has(fileOfBlob(key))) await blobs.delete(key);
  }
}

async function fileIds(db: UserDb): Promise<Set<string>> {
  const rows = await db.withTables<FileTable>().selectFrom("files").select("id").execute();
  return new Set(rows.map(({ id }) => id));
}
