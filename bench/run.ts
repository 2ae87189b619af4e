/** Runs each `NAME.bench.ts` in a process of its own. `npm run bench -- cve kb` runs those whose names hold a word. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { ROOT } from "../scripts/bundle.ts";

const words = process.argv.slice(2);
const files = readdirSync(join(ROOT, "bench")).filter(
  (name) => name.endsWith(".bench.ts") && (words.length === 0 || words.some((word) => name.includes(word))),
);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const file of files) {
  console.log(`\n${file}`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", join("bench", file)], {
    cwd: ROOT,
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
