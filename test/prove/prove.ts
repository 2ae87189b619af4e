/** Shows that a team's installation keeps its promises: `npm run prove -- [--quick] [PROOF...]`. See docs/team.md. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../../scripts/bundle.ts";
import { ENTER, UNSHARE } from "../support/namespace.ts";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, build: { type: "string" } },
  allowPositionals: true,
});
const deadlineMs = (values.quick ? 8 : 40) * 60_000;

const cache = join(ROOT, "node_modules", ".cache");
mkdirSync(cache, { recursive: true });
const ownBuild = mkdtempSync(join(cache, "vigia-proof-"));
const folder = mkdtempSync(join(tmpdir(), "vigia-proof-"));
const node = [process.execPath, "--import", "tsx"];

/** Returns whether it succeeded. */
function run([command, ...args]: string[], env = process.env): boolean {
  const options = { cwd: ROOT, env, stdio: "inherit", timeout: deadlineMs, killSignal: "SIGKILL" } as const;
  const { status, error } = spawnSync(command, args, options);
  if (error) console.error(`${command}: ${error.message}`);
  return status === 0;
}

try {
  const proofs = [
    ...node,
    "test/prove/proofs.ts",
    values.build ?? ownBuild,
    values.quick ? "quick" : "full",
    ...positionals,
  ];
  // Whatever the proofs start or mount ends with the namespace.
  const sealed = ["unshare", ...UNSHARE, "sh", "-c", ENTER, "sh", ...proofs];
  const isBuilt = values.build !== undefined || run([...node, "scripts/build.ts", ownBuild]);
  process.exitCode =
    isBuilt && run(sealed, { PATH: process.env.PATH, HOME: folder, VIGIA_TEST_SEALED: folder }) ? 0 : 1;
} finally {
  for (const path of [ownBuild, folder]) rmSync(path, { recursive: true, force: true });
}
