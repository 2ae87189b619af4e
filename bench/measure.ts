import { existsSync } from "node:fs";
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

export function sharedData(...segments: string[]): string {
  const path = join(ROOT, "..", "shared", "data", ...segments);
  if (!existsSync(path)) throw new Error(`This benchmark needs ${path}.`);
  return path;
}
