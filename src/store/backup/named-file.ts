/** Backing up to, and restoring from, a path that the user typed. It is checked before any store is opened. */
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { explanationOf, invalidInput, notFound, refused, systemCode, toProblem } from "../../core/problem.ts";
import { type BackupReport, backUp, backupName } from "./backup.ts";
import { messages } from "./messages.ts";
import { type RestoreOptions, type RestoreReport, restore } from "./restore.ts";
import type { Stores } from "./stores.ts";

export type SavedBackup = BackupReport & { file: string; bytes: number };

type OpenStores = () => Promise<Stores>;

/** `target` is a new file, or a folder to make one in. */
export async function backUpToPath(open: OpenStores, target: string, signal: AbortSignal): Promise<SavedBackup> {
  const file = resolve(isFolder(target) ? join(target, backupName("vigia")) : target);
  if (existsSync(file)) throw refused("file_exists", messages.file_exists({ path: file }));
  if (!isFolder(dirname(file))) throw invalidInput(messages.no_folder({ path: dirname(file) }));
  const report = await backUp(await open(), file, signal).catch(rethrowFileError);
  return { file, bytes: statSync(file).size, ...report };
}

export async function restoreFromPath(open: OpenStores, file: string, options: RestoreOptions): Promise<RestoreReport> {
  if (!existsSync(file)) throw notFound(messages.no_file({ path: file }));
  return restore(await open(), file, options).catch(rethrowFileError);
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function rethrowFileError(error: unknown): never {
  const isFileError = toProblem(error).code === "internal" && /^E[A-Z]+$/.test(systemCode(error) ?? "");
  throw isFileError ? invalidInput(messages.file_error({ cause: explanationOf(error) })) : error;
}
