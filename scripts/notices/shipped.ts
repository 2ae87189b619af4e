import { relative, resolve, sep } from "node:path";
import type { Metafile } from "esbuild";
import { ROOT } from "../bundle.ts";

/** A file that went into the build, and the file of the build that it became or is part of. Both paths are absolute. */
export interface Shipped {
  source: string;
  output: string;
}

/** What an esbuild run put into its outputs. A file that it read and then left out whole is not shipped. */
export function shippedBy({ metafile }: { metafile: Metafile }): Shipped[] {
  return Object.entries(metafile.outputs).flatMap(([output, { inputs }]) =>
    Object.entries(inputs)
      .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
      .map(([source]) => ({ source: resolve(ROOT, source), output: resolve(ROOT, output) })),
  );
}

/** A path as the notices and the SBOM give it, which is the same on every machine. */
export function pathIn(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}
