import { drawVersions, readRecords, shuffled } from "../scripts/osv-sample.ts";
import { freshBuild, scratchEnv } from "../scripts/scratch.ts";
import { advisoriesPart } from "../src/app/advisories.ts";
import { createApp } from "../src/app/app.ts";
import { cvePart } from "../src/app/cve.ts";
import { guardsOf } from "../src/app/guards.ts";
import { OPERATOR_ID } from "../src/core/tool.ts";
import { directCaller } from "../src/tools/direct-caller.ts";
import { invoke } from "../src/tools/invoke.ts";
import { realRecords } from "./cve-data.ts";
import { elapsedMs, quantile, report, sharedData } from "./measure.ts";

const ECOSYSTEMS = ["npm", "PyPI", "Maven", "Go", "crates.io", "RubyGems", "NuGet", "Packagist"];
const QUERIES_FOR_EACH = 500;
const ROUNDS = 3;

const signal = new AbortController().signal;
const app = createApp({ ...scratchEnv(), VIGIA_OSV_ECOSYSTEMS: ECOSYSTEMS.join() }, freshBuild());
const [cve, advisories] = [await app.use(cvePart), await app.use(advisoriesPart)];
for (const part of [cve, advisories]) await part.sync({ from: sharedData("feeds"), signal, report: () => {} });

const drawn = [];
for (const ecosystem of ECOSYSTEMS) {
  drawn.push(...drawVersions(await readRecords(sharedData("feeds", "osv"), ecosystem), ecosystem, QUERIES_FOR_EACH));
}
// A few records name a package in a form that no question may take.
const questions = shuffled(drawn, ({ name, version }) => name + version).filter(
  ({ ecosystem, name }) => !/\s/.test(name) && (ecosystem !== "Maven" || name.includes(":")),
);
const cveIds = shuffled([...realRecords().keys()], String);

const caller = directCaller(OPERATOR_ID, [cve.tools.lookup, advisories.tools.query], signal);
const guards = guardsOf(app);
// A call takes less than one turn of the scheduler, so in a single round the p95 counts interruptions. Neither tool
// keeps its answers, and each call's quickest round is what the call itself costs.
const lookUps = questions.map(() => Infinity);
const queries = questions.map(() => Infinity);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, question] of questions.entries()) {
    const lookUp = await elapsedMs(() => invoke(cve.tools.lookup, { id: cveIds[index] }, caller, guards));
    const query = await elapsedMs(() => invoke(advisories.tools.query, question, caller, guards));
    lookUps[index] = Math.min(lookUp, lookUps[index] ?? Infinity);
    queries[index] = Math.min(query, queries[index] ?? Infinity);
  }
}
await app.close();

for (const [label, fraction] of Object.entries({ median: 0.5, p95: 0.95 })) {
  const [query = 0, lookUp = 0] = [queries, lookUps].map((times) => quantile(times, fraction));
  report({
    name: `advisory query, times a CVE look-up (${label})`,
    value: query / lookUp,
    atMost: 10,
    detail: `${query.toFixed(3)} ms against ${lookUp.toFixed(3)} ms, ${questions.length} of each, best of ${ROUNDS}`,
  });
}
