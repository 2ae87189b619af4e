import { basename } from "node:path";
import { packageKey, parseEcosystem } from "../versions/ecosystems.ts";
import { satisfies } from "../versions/pypi-specifier.ts";
import type { Entry, Pinned } from "./extractors/extractor.ts";
import { extractorsNamed } from "./extractors/formats.ts";

export interface Include {
  path: string;
  constrains: boolean;
}

interface ReadFile {
  path: string;
  entries: Entry[];
  /** The files that it includes and that were given too. */
  includes: Include[];
}

/** What one `pip install -r` reads. A file is of the kind that its own `-r` or `-c` says, however deep it lies. */
interface Install {
  requirements: Set<ReadFile>;
  constraints: Set<ReadFile>;
}

/**
 * The files as pip would install them: https://pip.pypa.io/en/stable/user_guide/#constraints-files. A requirement that a
 * constraint pins gives way to that constraint, whose line is the one to edit.
 */
export function withConstraints<File extends ReadFile>(files: File[]): (File & { isConstraints?: boolean })[] {
  if (!files.some(({ includes }) => includes.some(({ constrains }) => constrains))) return files;
  const installs = installsOf(files);
  const installed = new Set<Entry>();
  const possible = new Set<Entry>();
  for (const { requirements, constraints } of installs) {
    const pins = new Map<string, Pinned[]>();
    for (const pin of entriesOf(constraints).filter(isPinned))
      pins.set(keyOf(pin), [...(pins.get(keyOf(pin)) ?? []), pin]);
    const required = entriesOf(requirements);
    for (const entry of required) {
      const taken = pinsTakenBy(entry, pins.get(keyOf(entry)) ?? []);
      for (const one of taken.length > 0 ? taken : [entry]) installed.add(one);
    }
    for (const entry of required) pins.delete(keyOf(entry));
    for (const pin of [...pins.values()].flat()) possible.add(pin);
  }
  return files.map((file) => ({
    ...file,
    isConstraints: !installs.some(({ requirements }) => requirements.has(file)),
    entries: file.entries.flatMap((entry) => {
      if (installed.has(entry) || "include" in entry) return [entry];
      return possible.has(entry) ? [{ ...entry, onlyIfNeeded: true }] : [];
    }),
  }));
}

function installsOf(files: readonly ReadFile[]): Install[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const includes = files.flatMap((file) => file.includes);
  const required = new Set(includes.flatMap(({ path, constrains }) => (constrains ? [] : path)));
  const included = new Set(includes.map(({ path }) => path));
  const installs: Install[] = [];
  const reached = new Set<ReadFile>();
  const installFrom = (root: ReadFile): void => {
    const install: Install = { requirements: new Set([root]), constraints: new Set() };
    const queue = new Set([root]);
    for (const file of queue) {
      reached.add(file);
      for (const { path, constrains } of file.includes) {
        const other = byPath.get(path) as ReadFile;
        (constrains ? install.constraints : install.requirements).add(other);
        queue.add(other);
      }
    }
    installs.push(install);
  };
  for (const file of files)
    if (!included.has(file.path) || (!required.has(file.path) && isInstalledAlone(file.path))) installFrom(file);
  // What is left includes itself in a circle.
  for (const file of files) if (!reached.has(file)) installFrom(file);
  return installs;
}

/** A project's requirements.txt often serves as the constraints of its dev-requirements.txt too. */
function isInstalledAlone(path: string): boolean {
  return extractorsNamed(path).length > 0 && !/constraint/i.test(basename(path));
}

/** Markers may give a package one pin for each platform. */
function pinsTakenBy(entry: Entry, pins: readonly Pinned[]): Pinned[] {
  const wants = "wants" in entry ? entry.wants : undefined;
  return wants ? pins.filter((pin) => wants.every((specifier) => satisfies(pin.version, specifier))) : [];
}

function entriesOf(files: Set<ReadFile>): Entry[] {
  return [...files].flatMap(({ entries }) => entries);
}

function isPinned(entry: Entry): entry is Pinned {
  return "version" in entry;
}

function keyOf({ name }: Entry): string {
  return packageKey(parseEcosystem("PyPI").ecosystem, name);
}
