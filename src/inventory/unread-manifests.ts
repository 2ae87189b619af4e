import { basename, dirname, join, relative } from "node:path";
import { isOtherFormat } from "./extractors/formats.ts";
import { yarnClassic } from "./extractors/yarn-classic.ts";
import type { NotRead, TextFile } from "./inventory.ts";
import { messages } from "./messages.ts";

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
export function unreadManifests(paths: readonly string[], files: readonly TextFile[]): NotRead[] {
  const texts = new Map(files.map(({ file_name, content }) => [file_name, content]));
  return paths.flatMap((path): NotRead[] => {
    if (isOtherFormat(path)) return [{ name: path, reason: messages.unsupported_format() }];
    const [, lockfiles] = LOCKFILES_OF.find(([manifest]) => manifest.test(basename(path))) ?? [];
    if (!lockfiles || isLocked(dirname(path), lockfiles, texts)) return [];
    return [{ name: path, reason: messages.manifest_without_lockfile({ lockfiles }) }];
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
