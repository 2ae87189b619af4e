import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../scripts/bundle.ts";

interface Figure {
  name: string;
  value: number;
  /** The measurement and its baseline, in words. */
  detail: string;
  atMost?: number;
  atLeast?: number;
}

/** Prints one figure beside its target. A miss makes the run fail. */
export function report({ name, value, detail, atMost, atLeast }: Figure): void {
  const holds = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target =
    atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : "no target";
  console.log(`  ${holds ? "ok  " : "MISS"} ${name}: ${Number(value.toPrecision(3))} (${target}; ${detail})`);
  if (!holds) process.exitCode = 1;
}

export function quantile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))] ?? Number.NaN;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const scratchDirs: string[] = [];

/** A folder that is removed when the benchmark ends. */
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
export function benchEnv(home = scratchDir()): Record<string, string> {
  return { PATH: process.env.PATH ?? "", VIGIA_HOME: home, VIGIA_OFFLINE: "1", VIGIA_MODEL_CANDIDATES: "" };
}

export function sharedData(...segments: string[]): string {
  const path = join(ROOT, "..", "shared", "data", ...segments);
  if (!existsSync(path)) throw new Error(`This benchmark needs ${path}.`);
  return path;
}
