/** The part of prove.ts that runs inside the namespace. */
import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { databaseRestart, fullDisk, kills } from "./faults.ts";
import { generatedRequests } from "./generated-requests.ts";
import { isolation } from "./isolation.ts";
import { sharedLimits } from "./limits.ts";
import { load } from "./load.ts";
import { oversizeInput } from "./oversize.ts";
import { type Rig, startRig } from "./rig.ts";

/** Each throws if its promise is broken, and otherwise returns what it measured. */
const PROOFS: Record<string, (rig: Rig) => Promise<string[]>> = {
  limits: sharedLimits,
  isolation,
  openapi: generatedRequests,
  oversize: oversizeInput,
  disk: fullDisk,
  restart: databaseRestart,
  kills,
  load,
};

const [build, form, ...named] = process.argv.slice(2);
assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "This runs only in its namespace: npm run prove");
const unknown = named.find((name) => !Object.hasOwn(PROOFS, name));
assert(!unknown, `There is no proof called ${unknown}. There are: ${Object.keys(PROOFS).join(", ")}`);

const rig = await startRig(build, form === "quick");
let failures = 0;
for (const name of named.length > 0 ? named : Object.keys(PROOFS)) {
  const started = Date.now();
  const { verdict, lines } = await PROOFS[name](rig).then(
    (figures) => ({ verdict: "held", lines: figures }),
    (error) => ({ verdict: "FAILED", lines: String(error.stack).split("\n") }),
  );
  const bugs = await rig.stopReplicas();
  if (verdict !== "held" || bugs.length > 0) failures++;
  console.log(`${name}: ${bugs.length > 0 ? "FAILED" : verdict} (${Math.round((Date.now() - started) / 1000)} s)`);
  for (const line of [...lines, ...bugs.slice(0, 5)]) console.log(`  ${line}`);
}
process.exit(failures > 0 ? 1 : 0);
