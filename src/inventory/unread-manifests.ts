import { basename, dirname, join, relative } from "node:path";
import type { NotChecked } from "../audit/schema.ts";
import type { TextFile } from "./inventory.ts";
import { isOtherFormat, OTHER_FORMAT_ADVICE } from "./readers/formats.ts";
import { yarnClassic } from "./readers/yarn-classic.ts";

/** Files that state ranges, each with the lockfiles that settle them. */
const LOCKFILES_OF: [manifest: RegExp, lockfiles: string[]][] = [
  [/^package\.json$/, ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml"]],
  [/^(pyproject\.toml|setup\.py)$/, ["uv.lock", "poetry.lock", "Pipfile.lock", "requirements.txt"]],
  [/^Pipfile$/, ["Pipfile.lock"]],
  [/^Cargo\.toml$/, ["Cargo.lock"]],
  [/^Gemfile$/, ["Gemfile.lock"]],
  [/^composer\.json$/, ["composer.lock"]],
  [/^build\.gradle(\.kts)?$/, ["gradle.lockfile"]],
  [/\.(cs|fs|vb)proj$/, ["packages.lock.json"]],
];

/** The parts of a project that an audit of its folder, which read `files`, would otherwise pass over in silence. */
export function unreadManifests(paths: readonly string[], files: readonly TextFile[]): NotChecked[] {
  const texts = new Map(files.map(({ file_name, content }) => [file_name, content]));
  return paths.flatMap((path): NotChecked[] => {
    if (isOtherFormat(path)) return [{ name: path, reason: OTHER_FORMAT_ADVICE }];
    const [, lockfiles] = LOCKFILES_OF.find(([manifest]) => manifest.test(basename(path))) ?? [];
    if (!lockfiles || isLocked(dirname(path), lockfiles, texts)) return [];
    return [{ name: path, reason: `It has no lockfile (${lockfiles.join(", ")}), so its versions are unknown.` }];
  });
}

/** The members of a workspace share the lockfile at its root. Another project that lies below that root does not. */
function isLocked(project: string, lockfiles: readonly string[], texts: ReadonlyMap<string, string>): boolean {
  for (let folder = project; ; folder = dirname(folder)) {
    const covers = (name: string): boolean => {
      const text = texts.get(join(folder, name));
      return text !== undefined && (folder === project || hasMember(name, text, relative(folder, project)));
    };
    if (lockfiles.some(covers)) return true;
    if (dirname(folder) === folder) return false;
  }
}

function hasMember(lockfile: string, text: string, member: string): boolean {
  // These two do not say where their members are.
  if (lockfile === "Cargo.lock" || yarnClassic.content.test(text)) return true;
  // As npm and uv, pnpm, and Yarn write a member's folder.
  return [`"${member}"`, `\n  ${member}:`, `@workspace:${member}"`].some((written) => text.includes(written));
}
