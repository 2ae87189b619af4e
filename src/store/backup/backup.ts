import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { sql } from "kysely";
import { Failure, systemCode } from "../../core/problem.ts";
import { VERSION } from "../../core/version.ts";
import { uploadKey } from "../blobs.ts";
import { MIGRATIONS } from "../migrations/index.ts";
import { snapshot, type UserDb } from "../user-db.ts";
import { type Entry, writeArchive } from "./archive.ts";
import {
  type AnyTables,
  BACKUP_VERSION,
  type Contents,
  END_ENTRY,
  type End,
  MANIFEST_ENTRY,
  type Manifest,
  type Rows,
  TABLES,
} from "./format.ts";
import { fileOfBlob, homeFiles, liveFiles, type Stores } from "./stores.ts";

export interface BackupReport extends Contents {
  /** Files that the database calls ready, and of which the file store has nothing. */
  files_without_content: number;
}

const BATCH_ROWS = 100;

/** Safe while servers run: the tables are those of one moment, and nobody waits for the backup. */
export async function backUp(stores: Stores, path: string, signal: AbortSignal): Promise<BackupReport> {
  const report: BackupReport = { rows: {}, blobs: 0, home_files: 0, files_without_content: 0 };
  await writeArchive(path, signal, async (add) => {
    await add(jsonEntry(MANIFEST_ENTRY, manifest()));
    const files = await snapshot(stores.db, async (view) => {
      for (const table of TABLES.keys()) report.rows[table] = await saveTable(view, table, add);
      return liveFiles(view);
    });

    const withContent = new Set<string>();
    async function addBlob(key: string, bytes: Buffer | undefined): Promise<void> {
      if (!bytes) return;
      await add({ name: `blobs/${key}`, bytes });
      withContent.add(fileOfBlob(key));
      report.blobs++;
    }
    // Before the store is listed: bytes are removed only after the findings are stored, so one of the two is found.
    const settled_files: Rows = [];
    for (const [id, status] of files) {
      if (status !== "processing") continue;
      await addBlob(uploadKey(id), await waitingBytes(stores, id));
      if (!withContent.has(id)) settled_files.push(...(await settlementOf(stores.db, id)));
    }
    for await (const key of stores.blobs.keys()) {
      const id = fileOfBlob(key);
      if (files.has(id) && key !== uploadKey(id)) await addBlob(key, await unlessGone(buffer(stores.blobs.read(key))));
    }

    for (const file of homeFiles(stores.home)) {
      const entry = await unlessGone(homeEntry(stores.home, file));
      if (!entry) continue;
      await add(entry);
      report.home_files++;
    }

    const remaining = await liveFiles(stores.db);
    const isHollow = ([id, status]: [string, string]): boolean => status === "ready" && !withContent.has(id);
    report.files_without_content = [...files].filter((file) => isHollow(file) && remaining.has(file[0])).length;
    const deleted_files = [...files.keys()].filter((id) => !remaining.has(id));
    await add(jsonEntry(END_ENTRY, { deleted_files, settled_files }));
  });
  return report;
}

/** Such as vigia-20260914T101500Z.tar.gz. */
export function backupName(prefix: string): string {
  return `${prefix}-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.tar.gz`;
}

function manifest(): Manifest {
  return {
    format: "vigia-backup",
    version: BACKUP_VERSION,
    release: VERSION,
    created_at: new Date().toISOString(),
    migrations: Object.keys(MIGRATIONS),
  };
}

/** Returns the number of rows. Each batch goes on from the key at which the last one ended. */
async function saveTable(view: UserDb, table: string, add: (entry: Entry) => Promise<void>): Promise<number> {
  const key = TABLES.get(table) ?? [];
  const columns = sql.join(key.map((column) => sql.id(column)));
  let after = sql`true`;
  for (let count = 0; ; ) {
    const query = sql<
      Rows[number]
    >`select * from ${sql.id(table)} where ${after} order by ${columns} limit ${BATCH_ROWS}`;
    const { rows } = await query.execute(view);
    const last = rows.at(-1);
    if (!last) return count;
    await add(jsonEntry(`tables/${table}/${count}.json`, rows));
    count += rows.length;
    after = sql`(${columns}) > (${sql.join(key.map((column) => last[column]))})`;
  }
}

/** An upload that waits for the parser may be on the local disk alone, or on another replica's and in the store. */
async function waitingBytes({ blobs, home }: Stores, id: string): Promise<Buffer | undefined> {
  const local = await unlessGone(buffer(createReadStream(join(home, "files", "incoming", id))));
  return local ?? unlessGone(buffer(blobs.read(uploadKey(id))));
}

/** What the end of its parse changed in a file's row. Empty if it has not ended. */
function settlementOf(db: UserDb, id: string): Promise<Rows> {
  return db
    .withTables<AnyTables>()
    .selectFrom("files")
    .select(["id", "status", "rule", "reason", "reason_coded", "sandbox", "secret_count", "leased_until"])
    .where("id", "=", id)
    .where("status", "!=", "processing")
    .execute();
}

async function homeEntry(home: string, file: string): Promise<Entry> {
  const path = join(home, file);
  return { name: `home/${file}`, mtime: (await stat(path)).mtime, bytes: await readFile(path) };
}

/** Whatever is deleted while a backup runs is passed over. */
async function unlessGone<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (systemCode(error) === "ENOENT" || (error instanceof Failure && error.code === "not_found")) return undefined;
    throw error;
  }
}

function jsonEntry(name: string, value: Manifest | End | Rows): Entry {
  return { name, bytes: Buffer.from(JSON.stringify(value)) };
}
