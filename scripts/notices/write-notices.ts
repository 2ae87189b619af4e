import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { licenceFault } from "./licence-policy.ts";
import { listWorks } from "./list-works.ts";
import { noticesText } from "./notices-text.ts";
import { findPackages } from "./packages.ts";
import { sbom } from "./sbom.ts";
import type { Shipped } from "./shipped.ts";
import { undeclaredWorks } from "./undeclared.ts";
import { idOf, type Work } from "./work.ts";

export const NOTICES_FILE = "THIRD-PARTY-NOTICES.txt";
/** Scanners know an SBOM by the ending `.cdx.json`. */
export const SBOM_FILE = "vigia.cdx.json";

/** Says in `outDir` whose work the build of the project at `root` holds. Rejects if any of it may not be shipped. */
export async function writeNotices(root: string, outDir: string, shipped: readonly Shipped[]): Promise<void> {
  const packages = findPackages(root, shipped);
  const works = listWorks(packages, outDir);
  const faults = [
    ...works.flatMap((work) => licenceFault(work) ?? missingText(work) ?? []),
    ...packages.flatMap(undeclaredWorks),
    ...(await strayWasm(outDir, works)),
  ];
  if (faults.length > 0) throw new Error(`This build may not be shipped:\n${faults.join("\n")}`);

  const product = JSON.parse(await readFile(join(root, "package.json"), "utf8"));
  await writeFile(join(outDir, NOTICES_FILE), noticesText(works));
  await writeFile(join(outDir, SBOM_FILE), `${JSON.stringify(sbom(product, works), null, 2)}\n`);
}

function missingText(work: Work): string | undefined {
  if (work.texts.length > 0 || work.licence === "LicenseRef-public-domain") return undefined;
  return `${idOf(work)} has no licence file. Add the text as "scripts/notices/texts/${work.licence}.txt".`;
}

/** WebAssembly that a step of the build wrote without reporting it. */
async function strayWasm(outDir: string, works: readonly Work[]): Promise<string[]> {
  const known = new Set(works.flatMap(({ files }) => files.map((file) => join(file))));
  return (await readdir(outDir, { recursive: true }))
    .filter((path) => path.endsWith(".wasm") && !known.has(path))
    .map((path) => `${path} is in the build, but no step says which package it came from.`);
}
