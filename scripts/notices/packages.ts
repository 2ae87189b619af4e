import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathIn, type Shipped } from "./shipped.ts";

/** An installed npm package, and what the build took from it. */
export interface Package {
  folder: string;
  manifest: Manifest;
  /** Each shipped file by its path in the package, with its text if it is code. */
  sources: Map<string, string>;
  outputs: Set<string>;
  /** For a package that npm installs with vigia: the packages that need it. */
  dependents: Manifest[];
}

interface Manifest {
  name: string;
  version: string;
  license?: unknown;
  author?: string | { name: string };
  dependencies?: Record<string, string>;
}

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** The packages that the shipped files came from, and those that npm installs with the project at `root`. */
export function findPackages(root: string, shipped: readonly Shipped[]): Package[] {
  const packages = new Map<string, Package>();

  function packageAt(folder: string): Package {
    const found = packages.get(folder) ?? {
      folder,
      manifest: readManifest(folder),
      sources: new Map(),
      outputs: new Set(),
      dependents: [],
    };
    packages.set(folder, found);
    return found;
  }

  function addDependencies(folder: string, dependent?: Manifest): void {
    for (const name of Object.keys(readManifest(folder).dependencies ?? {})) {
      const installed = installedFolder(folder, name);
      const isNew = !packages.has(installed);
      const { manifest, dependents } = packageAt(installed);
      if (dependent) dependents.push(dependent);
      if (isNew) addDependencies(installed, manifest);
    }
  }

  addDependencies(root);
  for (const { source, output } of shipped) {
    // Relative, because the project may itself lie in a node_modules folder.
    const folder = PACKAGE_FOLDER.exec(pathIn(root, source))?.[0];
    if (folder === undefined) continue;
    const found = packageAt(join(root, folder));
    const path = pathIn(found.folder, source);
    if (!found.sources.has(path))
      found.sources.set(path, /\.([cm]?js|css)$/.test(path) ? readFileSync(source, "utf8") : "");
    found.outputs.add(output);
  }
  return [...packages.values()];
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

function installedFolder(from: string, name: string): string {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error(`${name} is not installed. Run: npm ci`);
  return installedFolder(dirname(from), name);
}
