import { readFile } from "node:fs/promises";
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
    for await (const { name, bytes } of blobsOf(stores, files)) {
      await add({ name: `blobs/${name}`, bytes });
      withContent.add(fileOfBlob(name));
      report.blobs++;
    }
    for (const file of homeFiles(stores.home)) {
      await add({ name: `home/${file}`, bytes: await readFile(join(stores.home, file)) });
      report.home_files++;
    }

    const remaining = await liveFiles(stores.db);
    const isHollow = ([id, status]: [string, string]): boolean => status === "ready" && !withContent.has(id);
    report.files_without_content = [...files].filter((file) => isHollow(file) && remaining.has(file[0])).length;
    await add(jsonEntry(END_ENTRY, { deleted_files: [...files.keys()].filter((id) => !remaining.has(id)) }));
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

/** Whatever is deleted while this runs is passed over. */
async function* blobsOf({ blobs, home }: Stores, files: Map<string, string>): AsyncGenerator<Entry> {
  const waiting = new Set<string>();
  for (const [id, status] of files) {
    // An upload that waits for the parser may be on the local disk alone.
    const bytes = status === "processing" && (await unlessGone(readFile(join(home, "files", "incoming", id))));
    if (!bytes) continue;
    waiting.add(uploadKey(id));
    yield { name: uploadKey(id), bytes };
  }
  for await (const name of blobs.keys()) {
    const bytes = files.has(fileOfBlob(name)) && !waiting.has(name) && (await unlessGone(buffer(blobs.read(name))));
    if (bytes) yield { name, bytes };
  }
}

async function unlessGone(reading: Promise<Buffer>): Promise<Buffer | undefined> {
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
