/** `vigia audit` against osv-scanner, on a lockfile that npm resolved. testdata/README.md says how it was made. */
import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/bundle.ts";
import { drawVersions, type PackageVersion, readRecords } from "../scripts/osv-sample.ts";
import { offlineOsvScanner } from "../scripts/osv-scanner.ts";
import { freshBuild, scratchDir, scratchEnv } from "../scripts/scratch.ts";
import type { Audit } from "../src/audit/schema.ts";
import { MIB } from "../src/core/limits.ts";
import { elapsedMs, quantile, report, sharedData } from "./measure.ts";

type Release = Pick<PackageVersion, "name" | "version">;

interface Lockfile {
  lockfileVersion: number;
  packages: Record<string, { version: string }>;
}

const GROWTH = 10;
const PATCHES = 5;
const ROUNDS = 3;
const RUNS_IN_A_ROUND = 3;

const vigia = join(freshBuild(), "vigia.js");
const env = { ...scratchEnv(), VIGIA_OSV_ECOSYSTEMS: "npm" };
for (const mirror of ["cve", "osv"]) run("sync", mirror, "--from", sharedData("feeds"));
const scanner = offlineOsvScanner(sharedData("feeds", "osv"), scratchDir());

const real: Lockfile = JSON.parse(readFileSync(join(ROOT, "bench/testdata/older-application.json"), "utf8"));
const small = saved(real);
const expected = audit(small);
const large = await enlarged();

const affectedKeys = expected.findings.map(keyOf).sort();
const times: Record<"small" | "large" | "scanner", number[]> = { small: [], large: [], scanner: [] };
for (let round = 0; round < ROUNDS; round++) {
  times.scanner.push(await elapsedMs(scanAndCompare));
  for (let repeat = 0; repeat < RUNS_IN_A_ROUND; repeat++) {
    times.small.push(await elapsedMs(() => auditAndCount(small, 1)));
    times.large.push(await elapsedMs(() => auditAndCount(large, GROWTH)));
  }
}

const [smallMs = 0, largeMs = 0, scannerMs = 0] = Object.values(times).map((samples) => quantile(samples, 0.5));
report({
  name: `vigia audit of ${expected.packages_checked} packages (${affectedKeys.length} affected), times faster than osv-scanner ${scanner.version}`,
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

/** A time counts only if the run did all the work. */
function auditAndCount(lockfile: string, growth: number): void {
  const { packages_checked: checked, findings } = audit(lockfile);
  if (checked !== expected.packages_checked * growth || findings.length !== expected.findings.length * growth)
    throw new Error(`An audit at ${growth} times the size checked ${checked} packages and found ${findings.length}.`);
}

function scanAndCompare(): void {
  const theirs = [...new Set(scanner.scan(small).map((found) => keyOf(found.package)))].sort();
  deepStrictEqual(theirs, affectedKeys);
}

/**
 * Ten times as many packages, and ten times as many affected ones, all under real names. The application's come first,
 * then the versions that OSV's records name. Those are too few, so later patch numbers of both make up the rest.
 */
async function enlarged(): Promise<string> {
  const installed = Object.entries(real.packages)
    .filter(([path]) => path !== "")
    .map(([path, { version }]) => ({ name: path.replace(/^.*node_modules\//, ""), version }));
  const named = drawVersions(await readRecords(sharedData("feeds", "osv"), "npm"), "npm", Infinity);
  const releases = [...installed, ...named].filter(({ version }) => /^\d+\.\d+\.\d+$/.test(version));
  const patched = Array.from({ length: PATCHES }, (_, step) =>
    releases.map(({ name, version }) => ({
      name,
      version: version.replace(/\d+$/, (patch) => `${Number(patch) + step}`),
    })),
  );
  const pool = [...new Map(patched.flat().map((one) => [keyOf(one), one])).values()];

  const { findings, not_checked } = audit(saved(lockfileOf(pool)));
  const affected = new Set(findings.map(keyOf));
  const unchecked = new Set(not_checked.map(({ name }) => name));
  const usable = pool.filter(({ name }) => !unchecked.has(name));
  const affectedCount = expected.findings.length * GROWTH;
  return saved(
    lockfileOf([
      ...usable.filter((one) => affected.has(keyOf(one))).slice(0, affectedCount),
      ...usable.filter((one) => !affected.has(keyOf(one))).slice(0, expected.packages_checked * GROWTH - affectedCount),
    ]),
  );
}

function keyOf({ name, version }: Release): string {
  return `${name}@${version}`;
}

/** Each has a parent of its own, so that one name can be there in several versions. */
function lockfileOf(releases: readonly Release[]): Lockfile {
  const entries = releases.map(({ name, version }, index) => [
    `node_modules/parent-${index}/node_modules/${name}`,
    { version },
  ]);
  return { lockfileVersion: 3, packages: Object.fromEntries(entries) };
}

/** Under the name and in the layout that npm gives it. */
function saved(lockfile: Lockfile): string {
  const path = join(scratchDir(), "package-lock.json");
  writeFileSync(path, JSON.stringify(lockfile, null, 2));
  return path;
}
