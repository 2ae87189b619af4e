/** How the time of a triage grows with an export's rows, on the command line and on the API. */
import { strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freshBuild, scratchDir, scratchEnv } from "../scripts/scratch.ts";
import { MIB } from "../src/core/limits.ts";
import type { Triage } from "../src/triage/schema.ts";
import { realRecords } from "./cve-data.ts";
import { elapsedMs, quantile, report, sharedData } from "./measure.ts";
import { serveBuild } from "./served-build.ts";

const SMALL_ROWS = 5000;
const LARGE_ROWS = 50_000;
const ROUNDS = 5;
const ROWS_A_HOST = 100;
/** A network's hosts share their flaws, so a larger scan mostly finds the same ones on more hosts. */
const DISTINCT_CVES = 10_000;
const DESCRIPTION = "The version of the software on the remote host is affected by a vulnerability.\n".repeat(6);

const build = freshBuild();
const env = { ...scratchEnv(), VIGIA_OSV_ECOSYSTEMS: "npm,Maven" };
const server = await serveBuild(build, env);
for (const mirror of ["cve", "osv"]) server.run("sync", mirror, "--from", sharedData("feeds"));
const ids = [...realRecords().keys()];

const surfaces: Record<string, (path: string) => Promise<Triage>> = {
  async "vigia triage"(path) {
    const args = [join(build, "vigia.js"), "triage", path, "--json"];
    return JSON.parse(execFileSync(process.execPath, args, { env, encoding: "utf8", maxBuffer: 200 * MIB }));
  },
  async "POST /v1/triage"(path) {
    const headers = { authorization: `Bearer ${server.key}`, "content-type": "application/json", connection: "close" };
    const body = JSON.stringify({ text: readFileSync(path, "utf8") });
    return (await fetch(`${server.url}/v1/triage`, { method: "POST", headers, body })).json() as Promise<Triage>;
  },
};

try {
  const sizes = [SMALL_ROWS, LARGE_ROWS].map((rows) => ({ rows, path: nessusCsv(rows) }));
  for (const [name, triage] of Object.entries(surfaces)) {
    const times: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [at, { rows, path }] of sizes.entries())
        times[at]?.push(await elapsedMs(async () => strictEqual((await triage(path)).rows, rows)));
    }
    const [smallMs = 0, largeMs = 0] = times.map((samples) => quantile(samples, 0.5));
    report({
      name: `${name} of ${LARGE_ROWS} rows of Nessus CSV, times as long as of ${SMALL_ROWS}`,
      value: largeMs / smallMs,
      atMost: 10,
      detail: `${largeMs.toFixed(0)} ms against ${smallMs.toFixed(0)} ms`,
    });
  }
} finally {
  await server.stop();
}

function nessusCsv(rows: number): string {
  const lines = Array.from({ length: rows }, (_, row) => {
    // A stride that shares no factor with the number of records, so that the ids are of every year.
    const id = ids[((row % DISTINCT_CVES) * 7919) % ids.length];
    const host = `host${Math.floor(row / ROWS_A_HOST)}.example.com`;
    return `"${100_000 + row}","${id}","High","${host}","tcp","443","A finding","${DESCRIPTION}"`;
  });
  const path = join(scratchDir(), "scan.csv");
  writeFileSync(path, ["Plugin ID,CVE,Risk,Host,Protocol,Port,Name,Description", ...lines].join("\n"));
  return path;
}
