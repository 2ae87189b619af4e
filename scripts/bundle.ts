import { fileURLToPath } from "node:url";
import type { BuildOptions } from "esbuild";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Everything is bundled but SQLite, so that an install adds one package and compiles nothing. */
export const NODE_BUNDLE = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  minify: true,
  metafile: true,
  external: ["@photostructure/sqlite"],
  // CommonJS dependencies expect `require`.
  banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  logLevel: "error",
} satisfies BuildOptions;
