import { dirname, isAbsolute, join, normalize } from "node:path";
import { joined } from "../core/message.ts";
import { type Failure, invalidInput } from "../core/problem.ts";
import { extractorFor, extractorsNamed } from "./extractors/formats.ts";
import { requirements } from "./extractors/requirements.ts";
import { type Inventory, inventoryOfFiles, type NotRead, readEntries, type TextFile } from "./inventory.ts";
import { messages } from "./messages.ts";
import type { Tree } from "./tree.ts";
import { unreadManifests } from "./unread-manifests.ts";

export interface Discovered {
  files: TextFile[];
  /** Files in the folders that declare dependencies in a form that is not read. */
  notRead: NotRead[];
}

const MAX_HINTS = 3;

/** Installed packages carry lockfiles of their own, which say nothing of what this project installs. */
const SKIPPED_FOLDERS =
  /^(node_modules|bower_components|vendor|site-packages|\.?venv|\.(git|hg|svn|tox|nox|yarn|cache))$/;

export async function inventoryOfTree(tree: Tree, paths: readonly string[]): Promise<Inventory> {
  const { files, notRead } = await discover(tree, paths);
  const inventory = inventoryOfFiles(files);
  return { ...inventory, notRead: [...notRead, ...inventory.notRead] };
}

/** The files that `paths` name, those found in the folders among them, and those that they include. */
export async function discover(tree: Tree, paths: readonly string[]): Promise<Discovered> {
  const queue = new Set<string>();
  const listings: string[][] = [];
  for (const path of paths.map(normalize)) {
    if (!tree.isFolder(path)) {
      queue.add(path);
      continue;
    }
    const all = filesUnder(tree, path);
    const found = all.filter((file) => extractorsNamed(file).length > 0);
    if (found.length === 0) throw nothingToRead(path, all);
    for (const file of found) queue.add(file);
    listings.push(all);
  }

  const files: TextFile[] = [];
  const included = new Set<string>();
  for (const path of queue) {
    const content = await tree.text(path);
    files.push({ file_name: path, content });
    for (const other of includesOf(path, content, included.has(path)).filter(tree.isFile)) {
      included.add(other);
      queue.add(other);
    }
  }
  return { files, notRead: unreadManifests(listings.flat(), files) };
}

function filesUnder(tree: Tree, folder: string): string[] {
  return tree
    .list(folder)
    .flatMap(({ name, isFolder }) => {
      if (isFolder) return SKIPPED_FOLDERS.test(name) ? [] : filesUnder(tree, join(folder, name));
      return name.startsWith("._") ? [] : [join(folder, name)];
    })
    .sort();
}

function nothingToRead(folder: string, files: readonly string[]): Failure {
  const hints = unreadManifests(files, [])
    .slice(0, MAX_HINTS)
    .map(({ name, reason }) => messages.about_file({ path: name, reason }));
  return invalidInput(joined(messages.no_lockfile_in_folder({ path: folder }), ...hints));
}

/** An include that is not followed stays in the list of what was not read. */
function includesOf(path: string, text: string, isIncluded: boolean): string[] {
  if (extractorFor(path, text, isIncluded) !== requirements) return [];
  return readEntries(path, text, isIncluded)
    .entries.flatMap((entry) => ("include" in entry && entry.include ? [entry.include] : []))
    .filter((include) => !isAbsolute(include) && /\.(txt|in|pip|lock)$/.test(include))
    .map((include) => join(dirname(path), include));
}
