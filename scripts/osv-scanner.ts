import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { MIB } from "../src/core/limits.ts";

export interface ScannedPackage {
  package: { ecosystem: string; name: string; version: string };
  /** Its advisories, with aliases merged. */
  groups?: { ids: string[] }[];
}

export interface OsvScanner {
  version: string;
  /** Every package that it read in the lockfile, which may be given as "FORMAT:PATH". */
  scan(lockfile: string, ...flags: string[]): ScannedPackage[];
}

/** Google's osv-scanner, from the PATH, offline on the zips of `osvFolder`. */
export function offlineOsvScanner(osvFolder: string, scratch: string): OsvScanner {
  mkdirSync(scratch, { recursive: true });
  symlinkSync(resolve(osvFolder), join(scratch, "osv-scanner"));
  const env = { PATH: process.env.PATH, OSV_SCANNER_LOCAL_DB_CACHE_DIRECTORY: scratch };

  function run(args: string[]): string {
    const { status, stdout, stderr, error } = spawnSync("osv-scanner", args, {
      env,
      encoding: "utf8",
      maxBuffer: 500 * MIB,
    });
    // It exits with 1 for findings.
    if (status !== 0 && status !== 1) throw new Error(`osv-scanner failed: ${error?.message ?? stderr.slice(-2000)}`);
    return stdout;
  }

  return {
    version: /version: (\S+)/.exec(run(["--version"]))?.[1] ?? "unknown",
    scan(lockfile, ...flags) {
      const output = run(["scan", "source", "--offline", "--format=json", ...flags, "--lockfile", lockfile]);
      const { results }: { results: { packages: ScannedPackage[] }[] } = JSON.parse(output);
      return results.flatMap(({ packages }) => packages);
    },
  };
}
