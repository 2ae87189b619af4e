import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { invalidInput, messageOf, notFound, refused, systemCode, toProblem } from "../core/problem.ts";
import { type BackupReport, backUp, backupName } from "../store/backup/backup.ts";
import { type RestoreOptions, type RestoreReport, restore } from "../store/backup/restore.ts";
import type { Stores } from "../store/backup/stores.ts";
import type { App } from "./app.ts";

export type SavedBackup = BackupReport & { file: string; bytes: number };

/** `target` is a new file, or a folder to make one in. */
export async function backUpTo(app: App, target: string, signal: AbortSignal): Promise<SavedBackup> {
  const file = resolve(isFolder(target) ? join(target, backupName("vigia")) : target);
  if (existsSync(file)) throw refused("file_exists", `${file} exists already. Name a new file, or a folder.`);
  if (!isFolder(dirname(file))) throw invalidInput(`There is no folder ${dirname(file)}. Make it first.`);
  const report = await backUp(await storesOf(app), file, signal).catch(rethrowFileError);
  return { file, bytes: statSync(file).size, ...report };
}

export async function restoreFrom(app: App, file: string, options: RestoreOptions): Promise<RestoreReport> {
  if (!existsSync(file)) throw notFound(`There is no file ${file}.`);
  return restore(await storesOf(app), file, options).catch(rethrowFileError);
}

async function storesOf(app: App): Promise<Stores> {
  return { db: await app.userDb(), blobs: await app.blobs(), home: app.settings.home };
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function rethrowFileError(error: unknown): never {
  const isFileError = toProblem(error).code === "internal" && /^E[A-Z]+$/.test(systemCode(error) ?? "");
  throw isFileError ? invalidInput(`A file could not be read or written: ${messageOf(error)}`) : error;
}
