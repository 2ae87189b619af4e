import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { MIB } from "../core/limits.ts";
import { explanationOf, Failure, invalidInput, notFound, systemCode } from "../core/problem.ts";
import { decodeUnicode } from "../core/unicode-text.ts";
import { messages } from "./messages.ts";
import type { Child, Target, Tree } from "./tree.ts";

/** Throws for a file that may not be read. A symbolic link or an include can lead anywhere. */
export type Permit = (path: string) => Promise<unknown>;

const MAX_FILE_BYTES = 256 * MIB;

/** This machine's files. `permit` is asked about each one that is read. */
export function diskTree(permit?: Permit): Tree {
  return {
    isFolder: (path) => onDisk(path, () => statSync(path)).isDirectory(),
    list: (folder) =>
      onDisk(folder, () => readdirSync(folder, { withFileTypes: true })).flatMap((entry): Child[] => {
        const kind = entry.isSymbolicLink() ? "link" : entry.isDirectory() ? "folder" : entry.isFile() && "file";
        return kind ? [{ name: entry.name, kind }] : [];
      }),
    // Nobody is asked about a folder, and the names in one may be as private as its files.
    follow: async (path) => targetOf(path, permit ? "closed_folder" : "folder"),
    async text(path) {
      await permit?.(path);
      return textOf(path);
    },
  };
}

/** The files inside some folders. `locate` gives a path's real one, and throws if that lies outside them. */
export function confinedTree(locate: (path: string) => Promise<string>): Tree {
  return {
    ...diskTree(),
    async follow(path) {
      try {
        return targetOf(await locate(path), "folder");
      } catch (error) {
        // What is missing answers like what is outside, so that nothing can be learnt of what is there.
        if (error instanceof Failure) return undefined;
        throw error;
      }
    },
    async text(path) {
      const realPath = await locate(path);
      // Reading a named pipe would wait for a writer.
      if (!targetOf(realPath, "folder")) throw invalidInput(messages.not_regular_file({ path }));
      return textOf(realPath, path);
    },
  };
}

function targetOf(path: string, folderKind: Target["kind"]): Target | undefined {
  try {
    const realPath = realpathSync.native(path);
    const stats = statSync(realPath);
    if (stats.isDirectory()) return { realPath, kind: folderKind };
    return stats.isFile() ? { realPath, kind: "file" } : undefined;
  } catch {
    return undefined;
  }
}

function textOf(path: string, shownAs = path): string {
  return onDisk(shownAs, () => {
    if (statSync(path).size > MAX_FILE_BYTES) throw invalidInput(messages.too_large({ limit_bytes: MAX_FILE_BYTES }));
    return decodeUnicode(readFileSync(path));
  });
}

function onDisk<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (systemCode(error) === "ENOENT") throw notFound(messages.no_such_path({ path }));
    throw invalidInput(messages.unreadable({ path, cause: explanationOf(error) }));
  }
}
