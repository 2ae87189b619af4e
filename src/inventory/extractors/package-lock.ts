import { basename } from "node:path";
import * as z from "zod";
import { readJson, Unreadable } from "../../core/data-file.ts";
import { type Entry, type Extractor, entryOf } from "./extractor.ts";
import { whyLocal } from "./local-path.ts";
import { messages } from "./messages.ts";
import { splitSpecifier, whyNotReleased } from "./npm-specifier.ts";

// Only whether there are any matters, so a large lockfile's are not gone through.
const Wanted = z.custom<object | null>().optional();

const Installed = z.object({
  name: z.string().optional(),
  version: z.string().optional(),
  // Some releases of npm wrote `false` here.
  resolved: z.string().optional().catch(undefined),
  link: z.boolean().optional(),
  dependencies: Wanted,
  devDependencies: Wanted,
  optionalDependencies: Wanted,
});

const Dependency = z.object({
  version: z.string().optional(),
  get dependencies() {
    return z.record(z.string(), Dependency).optional();
  },
});

const Lock = z.object({
  lockfileVersion: z.number().optional(),
  packages: z.record(z.string(), Installed).optional(),
});
const OldLock = z.object({ dependencies: Dependency.shape.dependencies });

const MODULES = "node_modules/";

export const packageLock: Extractor = {
  format: "package-lock.json",
  fileName: /^(package-lock|npm-shrinkwrap)\.json$/i,
  content: /^\s*\{.*"lockfileVersion"\s*:/s,

  extract(text) {
    const { lockfileVersion, packages } = readJson(text, Lock);
    if (packages) return fromPackages(packages);
    const { dependencies } = readJson(text, OldLock);
    if (dependencies || lockfileVersion === 1) return fromTree(dependencies);
    throw new Unreadable(messages.npm_no_packages(), 1);
  },
};

/** Versions 2 and 3: by place on disk. `name` is there when the package was installed under another. */
function fromPackages(packages: Record<string, z.infer<typeof Installed>>): Entry[] {
  const { "": root, ...installed } = packages;
  if (Object.keys(installed).length === 0) {
    const wanted = Object.keys({ ...root?.dependencies, ...root?.devDependencies, ...root?.optionalDependencies });
    return wanted.map((name) => entryOf("npm", { name, version: null, at: `"${name}"` }));
  }
  return Object.entries(installed).flatMap(([path, { name, version, resolved = "", link }]) => {
    // A link's target has an entry of its own.
    if (link && resolved in packages) return [];
    const folder = path.includes(MODULES) ? path.slice(path.lastIndexOf(MODULES) + MODULES.length) : undefined;
    const reason = folder === undefined ? whyLocal(path) : link ? whyLocal(resolved) : whyNotReleased(resolved);
    // npm leaves out a name that is the folder's.
    const entry = entryOf("npm", { name: name ?? folder ?? basename(path), version, reason, at: `"${path}"` });
    return { ...entry, name: name ?? folder ?? path };
  });
}

/** Version 1: a tree, where `version` also holds aliases ("npm:demo@1.2.0") and addresses. */
function fromTree(dependencies: Record<string, z.infer<typeof Dependency>> = {}): Entry[] {
  return Object.entries(dependencies).flatMap(([key, { version: source = "", dependencies: nested }]) => {
    const [name, version] = source.startsWith("npm:") ? splitSpecifier(source.slice(4)) : [key, source];
    const reason = whyNotReleased(source) ?? (source.includes("://") ? messages.from_url() : undefined);
    return [entryOf("npm", { name, version, reason, at: `"${key}": {` }), ...fromTree(nested)];
  });
}
