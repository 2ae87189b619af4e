/**
 * The long mutation run: `npx tsx scripts/mutate-parser.ts [--rounds N] [--seed N] [--keep FOLDER] [FILE...]`.
 * Without files it damages the tests' own samples. `--keep` saves each input that showed a fault.
 */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { everyFormat } from "../test/samples/every-format.ts";
import { findFaults, mutated } from "../test/samples/mutation.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "5000" },
    seed: { type: "string", default: "1" },
    keep: { type: "string" },
  },
});
const [rounds, firstSeed] = [Number(values.rounds), Number(values.seed)];
if (!Number.isInteger(rounds) || rounds < 1 || !Number.isInteger(firstSeed)) {
  throw new Error("--rounds and --seed take whole numbers, and --rounds at least 1.");
}
const samples =
  positionals.length > 0
    ? Object.fromEntries(positionals.map((path) => [basename(path), readFileSync(path)]))
    : everyFormat();

for (const [name, original] of Object.entries(samples)) {
  const faults = await findFaults({ [name]: original }, firstSeed, rounds);
  console.log(`${name}: ${faults.length} faults in ${rounds} damaged copies`);
  for (const { seed, problem } of faults) {
    console.log(`  seed ${seed}: ${problem}`);
    process.exitCode = 1;
    if (!values.keep) continue;
    mkdirSync(values.keep, { recursive: true });
    writeFileSync(join(values.keep, `${seed}-${name}`), mutated(original, seed));
  }
}
