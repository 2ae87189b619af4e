/** Builds the product into `dist`, or into the folder given as the argument. */
import { chmod, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { NODE_BUNDLE, ROOT } from "./bundle.ts";

const outDir = resolve(process.argv[2] ?? join(ROOT, "dist"));
if (process.argv[2] === undefined) await rm(outDir, { recursive: true, force: true });
await mkdir(outDir, { recursive: true });
await Promise.all([buildProgram(), buildAssets()]);

/** The command, and each `NAME.worker.ts` as `NAME.worker.js` beside it. They share lazily loaded chunks. */
async function buildProgram(): Promise<void> {
  const workers = (await readdir(join(ROOT, "src"), { recursive: true })).filter((path) => path.endsWith(".worker.ts"));
  await build({
    ...NODE_BUNDLE,
    entryPoints: [
      { in: "src/cli/vigia.ts", out: "vigia" },
      ...workers.map((path) => ({ in: join("src", path), out: basename(path, ".ts") })),
    ],
    outdir: outDir,
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  });
  await writeFile(join(outDir, "package.json"), '{ "type": "module" }\n');
  await chmod(join(outDir, "vigia.js"), 0o755);
}

/** Each file in `scripts/assets` exports a function that writes something more into the build. */
async function buildAssets(): Promise<void> {
  const folder = join(ROOT, "scripts", "assets");
  await Promise.all(
    (await readdir(folder)).map(async (name) => {
      const asset: { default(outDir: string): Promise<void> } = await import(pathToFileURL(join(folder, name)).href);
      await asset.default(outDir);
    }),
  );
}
