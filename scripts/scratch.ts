/** Throwaway folders, builds and installations, for scripts and benchmarks. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "./bundle.ts";

const scratchDirs: string[] = [];

/** A folder that is removed when the process ends. */
export function scratchDir(parent = tmpdir()): string {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "vigia-bench-"));
  if (scratchDirs.push(folder) === 1) {
    process.on("exit", () => {
      for (const made of scratchDirs) rmSync(made, { recursive: true, force: true });
    });
  }
  return folder;
}

/** Builds the source as it is now, and returns the folder. */
export function freshBuild(): string {
  const folder = scratchDir(join(ROOT, "node_modules", ".cache"));
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts", folder], { cwd: ROOT, stdio: "inherit" });
  return folder;
}

/** A new, offline installation. NODE_EXTRA_CA_CERTS is left out: it slows every Node start and so flatters ratios. */
export function scratchEnv(home = scratchDir()): Record<string, string> {
  return { PATH: process.env.PATH ?? "", VIGIA_HOME: home, VIGIA_OFFLINE: "1", VIGIA_MODEL_CANDIDATES: "" };
}
