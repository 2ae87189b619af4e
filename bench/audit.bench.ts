import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawVersions, type PackageVersion, readRecords } from "../scripts/osv-sample.ts";
import { offlineOsvScanner } from "../scripts/osv-scanner.ts";
import { freshBuild, scratchDir, scratchEnv } from "../scripts/scratch.ts";
import type { Audit } from "../src/audit/schema.ts";
import { MIB } from "../src/core/limits.ts";
import { elapsedMs, quantile, report, sharedData } from "./measure.ts";

const PACKAGES = 1500;
const AFFECTED = 100;
const ROUNDS = 3;
const RUNS_IN_A_ROUND = 3;

const vigia = join(freshBuild(), "vigia.js");
const env = { ...scratchEnv(), VIGIA_OSV_ECOSYSTEMS: "npm" };
for (const mirror of ["cve", "osv"]) run("sync", mirror, "--from", sharedData("feeds"));
const scanner = offlineOsvScanner(sharedData("feeds", "osv"), scratchDir());

const drawn = drawVersions(await readRecords(sharedData("feeds", "osv"), "npm"), "npm", AFFECTED * 30);
const known = new Set(audit(lockfileOf(drawn, drawn.length)).findings.map(({ name, version }) => `${name}@${version}`));
const affected = drawn.filter(({ name, version }) => known.has(`${name}@${version}`));
const small = lockfileOf(affected.slice(0, AFFECTED), PACKAGES);
const large = lockfileOf(affected.slice(0, AFFECTED * 10), PACKAGES * 10);

const counts = [audit(small).findings.length, audit(large).findings.length / 10];
const times: Record<"small" | "large" | "scanner", number[]> = { small: [], large: [], scanner: [] };
for (let round = 0; round < ROUNDS; round++) {
  times.scanner.push(await elapsedMs(() => counts.push(scanner.scan(small).length)));
  for (let repeat = 0; repeat < RUNS_IN_A_ROUND; repeat++) {
    times.small.push(await elapsedMs(() => audit(small)));
    times.large.push(await elapsedMs(() => audit(large)));
  }
}
if (counts.some((count) => count !== AFFECTED)) throw new Error(`Not every run found ${AFFECTED} packages: ${counts}`);

const [smallMs = 0, largeMs = 0, scannerMs = 0] = Object.values(times).map((samples) => quantile(samples, 0.5));
report({
  name: `vigia audit of ${PACKAGES} packages, times faster than osv-scanner ${scanner.version}`,
  value: scannerMs / smallMs,
  atLeast: 15,
  detail: `${smallMs.toFixed(0)} ms on a synced mirror against ${scannerMs.toFixed(0)} ms; osv-scanner has no sync step, and reads the zip at each run`,
});
report({
  name: "ten times the packages, times as long",
  value: largeMs / smallMs,
  atMost: 10,
  detail: `${largeMs.toFixed(0)} ms against ${smallMs.toFixed(0)} ms`,
});

function run(...args: string[]): string {
  const options = { env, encoding: "utf8", maxBuffer: 100 * MIB } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [vigia, ...args], options);
  // An audit with findings exits with 1.
  if (status !== 0 && status !== 1) throw new Error(`vigia ${args.join(" ")} failed: ${stderr}${stdout}`);
  return stdout;
}

function audit(lockfile: string): Audit {
  return JSON.parse(run("audit", lockfile, "--json"));
}

/** A package-lock.json of these packages, filled up to `total` with ones that have no advisories. */
function lockfileOf(named: readonly PackageVersion[], total: number): string {
  const entries = Array.from({ length: total }, (_, index) => {
    const { name, version } = named[index] ?? { name: `filler-${index}`, version: `1.${index % 50}.0` };
    const resolved = `https://packages.example.com/${name}/-/${name}-${version}.tgz`;
    const fields = { version, resolved, integrity: `sha512-${"A".repeat(86)}==`, license: "MIT" };
    return [`node_modules/parent-${index}/node_modules/${name}`, fields];
  });
  const path = join(scratchDir(), "package-lock.json");
  writeFileSync(path, JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) }, null, 2));
  return path;
}
