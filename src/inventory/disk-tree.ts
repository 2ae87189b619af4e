import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../core/limits.ts";
import { explanationOf, invalidInput, notFound, systemCode } from "../core/problem.ts";
import { decodeUnicode } from "../core/unicode-text.ts";
import { messages } from "./messages.ts";
import type { Tree } from "./tree.ts";

/** Throws for a file that may not be read. A symbolic link or an include can lead anywhere. */
export type Permit = (path: string) => Promise<unknown>;

const MAX_FILE_BYTES = 256 * MIB;

/** This machine's files. `permit` is asked about each one that is read. */
export function diskTree(permit?: Permit): Tree {
  return {
    isFolder: (path) => onDisk(path, () => statSync(path)).isDirectory(),
    isFile,
    // Links to folders are left out, as they may lead in a circle.
    list: (folder) =>
      onDisk(folder, () => readdirSync(folder, { withFileTypes: true }))
        .filter((entry) =>
          entry.isSymbolicLink() ? isFile(join(folder, entry.name)) : entry.isFile() || entry.isDirectory(),
        )
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
    async text(path) {
      await permit?.(path);
      return onDisk(path, () => {
        if (statSync(path).size > MAX_FILE_BYTES)
          throw invalidInput(messages.too_large({ limit_bytes: MAX_FILE_BYTES }));
        return decodeUnicode(readFileSync(path));
      });
    },
  };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onDisk<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (systemCode(error) === "ENOENT") throw notFound(messages.no_such_path({ path }));
    throw invalidInput(messages.unreadable({ path, cause: explanationOf(error) }));
  }
}
