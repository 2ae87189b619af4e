import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, type Metafile } from "esbuild";
import { ROOT } from "../bundle.ts";
import { type Shipped, shippedBy } from "../notices/shipped.ts";

const SCRIPT = "ui/main.tsx";
const STYLES = "ui/styles/app.css";

/** The web app: `ui/index.html`, and under `ui/assets` files whose names change with their content. */
export default async function buildWebApp(outDir: string): Promise<Shipped[]> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { main: SCRIPT, app: STYLES },
    outdir: join(outDir, "ui", "assets"),
    publicPath: "/assets",
    entryNames: "[name]-[hash]",
    loader: { ".woff2": "file", ".svg": "file" },
    define: { "process.env.NODE_ENV": '"production"' },
    target: ["chrome123", "firefox128", "safari17.5"],
    format: "esm",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    logLevel: "error",
  });
  const page = await readFile(join(ROOT, "ui", "index.html"), "utf8");
  await writeFile(
    join(outDir, "ui", "index.html"),
    page.replace("<!-- assets -->", assetTags(metafile).join("\n    ")),
  );
  return shippedBy({ metafile });
}

function assetTags({ outputs }: Metafile): string[] {
  const paths = Object.keys(outputs);
  const script = paths.filter((path) => outputs[path]?.entryPoint === SCRIPT);
  const styles = paths.filter((path) => outputs[path]?.entryPoint === STYLES);
  const icon = paths.filter((path) => path.endsWith(".svg"));
  // Named in the page, so that the browser need not parse the script to learn of them.
  const chunks = script
    .flatMap((path) => outputs[path]?.imports ?? [])
    .filter(({ kind }) => kind === "import-statement")
    .map(({ path }) => path);
  return [
    ...icon.map((path) => `<link rel="icon" href="${address(path)}">`),
    ...styles.map((path) => `<link rel="stylesheet" href="${address(path)}">`),
    ...chunks.map((path) => `<link rel="modulepreload" href="${address(path)}">`),
    ...script.map((path) => `<script type="module" src="${address(path)}"></script>`),
  ];
}

function address(path: string): string {
  return `/assets/${basename(path)}`;
}
