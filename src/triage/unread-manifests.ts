import { basename, dirname, join } from "node:path";
import type { NotChecked } from "./schema.ts";

/** Files that state ranges, each with the lockfiles that settle them. */
const LOCKFILES_OF = new Map(
  Object.entries({
    "package.json": ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml"],
    "pyproject.toml": ["uv.lock", "poetry.lock", "Pipfile.lock", "requirements.txt"],
    Pipfile: ["Pipfile.lock"],
    "Cargo.toml": ["Cargo.lock"],
    Gemfile: ["Gemfile.lock"],
    "composer.json": ["composer.lock"],
    "build.gradle": ["gradle.lockfile"],
    "build.gradle.kts": ["gradle.lockfile"],
  }),
);

const OTHER_FORMATS =
  /^(pom\.xml|bun\.lockb?|(deno|pdm|mix|pubspec|Podfile|conan|renv)\.lock|pylock\.toml|Package\.resolved|packages\.config)$/;

/** The parts of a project that an audit of its folder would otherwise pass over in silence. */
export function unreadManifests(paths: readonly string[]): NotChecked[] {
  const present = new Set(paths);
  return paths.flatMap((path): NotChecked[] => {
    if (OTHER_FORMATS.test(basename(path))) {
      return [{ name: path, reason: "vigia does not read this format. Export a CycloneDX or SPDX file from it." }];
    }
    const lockfiles = LOCKFILES_OF.get(basename(path));
    if (!lockfiles || isLocked(dirname(path), lockfiles, present)) return [];
    return [{ name: path, reason: `It has no lockfile (${lockfiles.join(", ")}), so its versions are unknown.` }];
  });
}

/** The members of a workspace share the lockfile at its root. */
function isLocked(folder: string, lockfiles: readonly string[], present: ReadonlySet<string>): boolean {
  if (lockfiles.some((name) => present.has(join(folder, name)))) return true;
  return dirname(folder) !== folder && isLocked(dirname(folder), lockfiles, present);
}
