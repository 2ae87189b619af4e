import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, normalize } from "node:path";
import type { NotChecked } from "../audit/schema.ts";
import { MIB } from "../core/limits.ts";
import { invalidInput, messageOf, notFound, systemCode } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import { formatBytes } from "../core/text.ts";
import { readEntries, type TextFile } from "./inventory.ts";
import { readerFor, readersNamed } from "./readers/formats.ts";
import { requirements } from "./readers/requirements.ts";
import { unreadManifests } from "./unread-manifests.ts";

interface Discovery {
  files: TextFile[];
  /** Files in the folders that declare dependencies in a form that is not read. */
  unread: NotChecked[];
}

/** Throws for a file that may not be read. A symbolic link or an include can lead anywhere. */
export type Permit = (path: string) => Promise<unknown>;

const MAX_FILE_BYTES = 256 * MIB;

/** Installed packages carry lockfiles of their own, which say nothing of what this project installs. */
const SKIPPED_FOLDERS =
  /^(node_modules|bower_components|vendor|site-packages|\.?venv|\.(git|hg|svn|tox|nox|yarn|cache))$/;

/** The files that `paths` name, those found in the folders among them, and those that they include. */
export async function discover(paths: readonly string[], permit?: Permit): Promise<Discovery> {
  const queue = new Set<string>();
  const listings: string[][] = [];
  for (const path of paths.map(normalize)) {
    if (!onDisk(path, () => statSync(path)).isDirectory()) {
      queue.add(path);
      continue;
    }
    const all = filesUnder(path);
    const found = all.filter((file) => readersNamed(file).length > 0);
    if (found.length === 0) {
      const hints = unreadManifests(all, [])
        .slice(0, 3)
        .map(({ name, reason }) => ` ${name}: ${reason}`);
      throw invalidInput(
        `${path} holds no lockfile or SBOM that vigia reads, so nothing was audited.${hints.join("")}`,
      );
    }
    for (const file of found) queue.add(file);
    listings.push(all);
  }

  const files: TextFile[] = [];
  const included = new Set<string>();
  for (const path of queue) {
    await permit?.(path);
    const content = readText(path);
    files.push({ file_name: path, content });
    for (const other of includesOf(path, content, included.has(path))) {
      included.add(other);
      queue.add(other);
    }
  }
  return { files, unread: unreadManifests(listings.flat(), files) };
}

export function readText(path: string): string {
  return onDisk(path, () => {
    if (statSync(path).size > MAX_FILE_BYTES) throw new Error(`it is larger than ${formatBytes(MAX_FILE_BYTES)}`);
    return decodeSavedText(readFileSync(path));
  });
}

/** Links to folders are not followed, as they may lead in a circle. */
function filesUnder(folder: string): string[] {
  return onDisk(folder, () => readdirSync(folder, { withFileTypes: true }))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return SKIPPED_FOLDERS.test(entry.name) ? [] : filesUnder(path);
      const isFile = entry.isFile() || (entry.isSymbolicLink() && isRegularFile(path));
      return isFile && !entry.name.startsWith("._") ? [path] : [];
    })
    .sort();
}

/** An include that is not followed stays in the audit's list of what was not checked. */
function includesOf(path: string, text: string, isIncluded: boolean): string[] {
  if (readerFor(path, text, isIncluded) !== requirements) return [];
  return readEntries(path, text, isIncluded)
    .entries.flatMap((entry) => ("include" in entry && entry.include ? [entry.include] : []))
    .filter((include) => !isAbsolute(include) && /\.(txt|in|pip|lock)$/.test(include))
    .map((include) => join(dirname(path), include))
    .filter(isRegularFile);
}

function isRegularFile(path: string): boolean {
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
    if (systemCode(error) === "ENOENT") throw notFound(`There is no file or folder called ${path}.`);
    throw invalidInput(`${path} cannot be read: ${messageOf(error)}.`);
  }
}
