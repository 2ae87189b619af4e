import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeUnicode } from "../core/unicode-text.ts";
import { isWithin } from "./workspace.ts";

const MAX_FILES = 200_000;

interface Listing {
  /** Absolute, in order. A link is listed and never followed. */
  files: { path: string; isLink: boolean }[];
  /** What was not looked at, as sentences, so that a gap never reads as "no match". */
  gaps: string[];
}

/** The patterns of one ignore file, and the folder that they are relative to. */
interface Rules {
  folder: string;
  patterns: Ignore;
}

/** The files under a folder that git would not ignore. The folder itself is entered even if it is ignored. */
export async function walk(start: string, workspaceRoot: string, signal: AbortSignal): Promise<Listing> {
  const files: Listing["files"] = [];
  let unreadable = 0;

  async function visit(folder: string, inherited: Rules[]): Promise<void> {
    signal.throwIfAborted();
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
    if (!entries) unreadable++;
    const hasRules = entries?.some(({ name }) => name === ".gitignore" || name === ".git");
    const rules = hasRules ? [...(await rulesIn(folder)), ...inherited] : inherited;
    for (const entry of entries?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? []) {
      if (files.length >= MAX_FILES) return;
      const path = join(folder, entry.name);
      if (entry.name === ".git" || isIgnored(path, entry.isDirectory(), rules)) continue;
      if (entry.isDirectory()) await visit(path, rules);
      else if (entry.isFile() || entry.isSymbolicLink()) files.push({ path, isLink: entry.isSymbolicLink() });
    }
  }

  const above = await rulesAbove(start, workspaceRoot);
  await visit(start, isIgnored(start, true, above) ? [] : above);
  const gaps = [
    unreadable > 0 && `Folders that could not be read: ${unreadable}.`,
    files.length >= MAX_FILES && `Only the first ${MAX_FILES} files were looked at. Name a smaller folder.`,
  ];
  return { files, gaps: gaps.filter((gap) => gap !== false) };
}

/** `rules` has the nearest file first, and the nearest that says anything decides. */
function isIgnored(path: string, isFolder: boolean, rules: readonly Rules[]): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(relative(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Up to the top of the repository, or else of the workspace. */
async function rulesAbove(start: string, workspaceRoot: string): Promise<Rules[]> {
  const folders: string[] = [];
  let folder = start;
  while (!existsSync(join(folder, ".git")) && dirname(folder) !== folder) {
    folder = dirname(folder);
    folders.push(folder);
  }
  const isRepository = existsSync(join(folder, ".git"));
  const ruling = folders.filter((candidate) => isRepository || isWithin(workspaceRoot, candidate));
  return (await Promise.all(ruling.map(rulesIn))).flat();
}

async function rulesIn(folder: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (const path of [join(folder, ".gitignore"), join(folder, ".git", "info", "exclude")]) {
    const isFile = (await stat(path).catch(() => undefined))?.isFile();
    const bytes = isFile ? await readFile(path).catch(() => undefined) : undefined;
    if (!bytes) continue;
    rules.push({
      folder,
      patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(decodeUnicode(bytes)),
    });
  }
  return rules;
}
