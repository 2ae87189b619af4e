import { spawnSync } from "node:child_process";

export interface Run {
  ms: number;
  peakMb: number;
  stdout: string;
}

// From /proc, because getrusage starts a child's peak at the size of its parent.
const REPORT_PEAK =
  'data:text/javascript,import fs from "node:fs";process.on("exit",()=>console.error(fs.readFileSync("/proc/self/status","utf8")))';

/** Runs Node to its end, and throws unless it succeeds. Reading the peak memory costs a little start-up time. */
export function runNode(args: string[], env: Record<string, string>, { peak = false } = {}): Run {
  const started = performance.now();
  const result = spawnSync(process.execPath, [...(peak ? ["--import", REPORT_PEAK] : []), ...args], {
    env,
    encoding: "utf8",
  });
  const ms = performance.now() - started;
  if (result.status !== 0)
    throw new Error(`node ${args.join(" ")} ended with ${result.status}: ${result.stderr}${result.stdout}`);
  return { ms, peakMb: (Number(/^VmHWM:\s+(\d+)/m.exec(result.stderr)?.[1]) * 1024) / 1e6, stdout: result.stdout };
}
