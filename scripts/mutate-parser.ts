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

const faults = await findFaults(samples, firstSeed, rounds);
for (const { sample, seed, problem } of faults) {
  console.log(`${sample}, seed ${seed}: ${problem}`);
  const original = samples[sample];
  if (values.keep && original) {
    mkdirSync(values.keep, { recursive: true });
    writeFileSync(join(values.keep, `${seed}-${sample}`), mutated(original, seed));
  }
}
console.log(`${faults.length} faults in ${rounds * Object.keys(samples).length} damaged files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
