import { basename, dirname, join, relative } from "node:path";
import { isRecord } from "../core/input.ts";
import { tryParseJson } from "../core/json.ts";
import { extractorsNamed } from "./extractors/formats.ts";
import { requirements } from "./extractors/requirements.ts";
import type { TextFile } from "./inventory.ts";

export const NPM_LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml"];
export const PYTHON_LOCKFILES = ["uv.lock", "poetry.lock", "Pipfile.lock", "requirements.txt"];

/** How each lockfile writes the folders of the local packages whose dependencies it holds. */
const MEMBERS: Record<string, RegExp> = {
  "pnpm-lock.yaml": /^ {2}'?([^\s:'][^\n:']*)'?:(?: \{\})?$|directory: ([^\s,}]+)/gm,
  "yarn.lock": /@(?:workspace|portal|file):([^\n"#:,]+)/g,
  "uv.lock": /\b(?:editable|virtual|directory) = "([^\n"]+)"/g,
  "poetry.lock": /^type = "directory"\nurl = "([^\n"]+)"/gm,
  "Pipfile.lock": /"path": ?"([^\n"]+)"/g,
  "requirements.txt": /^(?:-e +|--editable[ =])?(?:file:)?(\.[^\s[#;]*)/gm,
  "Gemfile.lock": /^PATH\n {2}remote: (.+)/gm,
  "composer.lock": /"type": ?"path",\s*"url": ?"([^\n"]+)"/g,
};

/** The lockfiles that an audit read, and the folders that each of them speaks for. */
export interface Lockfiles {
  /** Whether one of those names lies in the folder, or has the folder as a member. */
  cover(folder: string, names: readonly string[]): boolean;
  /** Those of these names in the folder or above it, the nearest first. */
  above(folder: string, names: readonly string[]): TextFile[];
  named(names: readonly string[]): TextFile[];
}

export function lockfilesAmong(files: readonly TextFile[]): Lockfiles {
  const members = new Map<TextFile, Set<string>>();
  const named = (names: readonly string[]): TextFile[] => names.flatMap((name) => byName.get(name) ?? []);
  const byName = new Map<string, TextFile[]>();
  for (const file of files) {
    const name = usualName(file.file_name);
    byName
      .set(name, byName.get(name) ?? [])
      .get(name)
      ?.push(file);
  }

  function hasMember(file: TextFile, folder: string): boolean {
    if (!members.has(file)) members.set(file, new Set(membersOf(file).map((one) => join(folderOf(file), one, "."))));
    return members.get(file)?.has(folder) ?? false;
  }

  return {
    named,
    cover(folder, names) {
      const candidates = named(names);
      return candidates.some((file) => folderOf(file) === folder) || candidates.some((file) => hasMember(file, folder));
    },
    above: (folder, names) =>
      named(names)
        .filter((file) => isWithin(folderOf(file), folder))
        .sort((a, b) => b.file_name.length - a.file_name.length),
  };
}

export function folderOf({ file_name }: TextFile): string {
  const folder = dirname(file_name);
  return basename(folder) === "requirements" ? dirname(folder) : folder;
}

export function isWithin(folder: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(folder, path));
}

/** pip's files go by many names. Those for tests or documentation do not hold what the project itself needs. */
function usualName(path: string): string {
  const name = basename(path);
  return extractorsNamed(path).includes(requirements) && !/dev|test|doc|lint/i.test(name) ? "requirements.txt" : name;
}

function membersOf({ file_name, content }: TextFile): string[] {
  const pattern = MEMBERS[usualName(file_name)];
  if (pattern) return Array.from(content.matchAll(pattern), ([, first, second]) => first ?? second ?? "");
  const lock = NPM_LOCKFILES.includes(basename(file_name)) && tryParseJson(content);
  if (!isRecord(lock)) return [];
  if (!isRecord(lock.packages)) return Array.from(content.matchAll(/"file:([^\n"]+)"/g), ([, path = ""]) => path);
  // npm does not lock the dependencies of a folder outside the project.
  return Object.keys(lock.packages).filter((path) => !path.startsWith(".."));
}
