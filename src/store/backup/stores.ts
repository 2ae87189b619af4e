import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Blobs } from "../blobs.ts";
import type { UserDb } from "../user-db.ts";
import { HOME_FOLDERS, HOME_SETTINGS } from "./format.ts";

/** All the places where an installation keeps what cannot be rebuilt. */
export interface Stores {
  db: UserDb;
  blobs: Blobs;
  home: string;
}

export type FileTable = { files: { id: string; status: string; expires_at: string | null } };

/** The files that have not expired, each with its status. */
export async function liveFiles(db: UserDb): Promise<Map<string, string>> {
  const rows = await db.withTables<FileTable>().selectFrom("files").select(["id", "status", "expires_at"]).execute();
  const now = new Date().toISOString();
  return new Map(
    rows.filter((row) => row.expires_at === null || row.expires_at > now).map((row) => [row.id, row.status]),
  );
}

/** A blob's key is its file's id, a dot, and the name of a part. */
export function fileOfBlob(key: string): string {
  return key.split(".")[0] ?? "";
}

/** Relative to `home`. Locks and half-written files are left out. */
export function homeFiles(home: string): string[] {
  function filesAt(path: string): string[] {
    const stats = statSync(join(home, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats?.isFile() && !/\.(lock|part)$/.test(path) ? [path] : [];
    return readdirSync(join(home, path)).flatMap((name) => filesAt(`${path}/${name}`));
  }
  return [...HOME_SETTINGS, ...HOME_FOLDERS].flatMap(filesAt).sort();
}
