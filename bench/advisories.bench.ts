import { drawVersions, readRecords, shuffled } from "../scripts/osv-sample.ts";
import { advisoriesPart } from "../src/app/advisories.ts";
import { createApp } from "../src/app/app.ts";
import { cvePart } from "../src/app/cve.ts";
import { guardsOf } from "../src/app/guards.ts";
import { OPERATOR_ID } from "../src/core/tool.ts";
import { directCaller } from "../src/tools/direct-caller.ts";
import { invoke } from "../src/tools/invoke.ts";
import { realRecords } from "./cve-data.ts";
import { benchEnv, elapsedMs, freshBuild, quantile, report, sharedData } from "./measure.ts";

const ECOSYSTEMS = ["npm", "PyPI", "Maven", "Go", "crates.io", "RubyGems", "NuGet", "Packagist"];
const QUERIES_FOR_EACH = 500;
const WARM_UP = 500;

const signal = new AbortController().signal;
const app = createApp({ ...benchEnv(), VIGIA_OSV_ECOSYSTEMS: ECOSYSTEMS.join() }, freshBuild());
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
const lookUps: number[] = [];
const queries: number[] = [];
for (const [index, question] of questions.entries()) {
  lookUps.push(await elapsedMs(() => invoke(cve.tools.lookup, { id: cveIds[index] }, caller, guards)));
  queries.push(await elapsedMs(() => invoke(advisories.tools.query, question, caller, guards)));
}
await app.close();

for (const [label, fraction] of Object.entries({ median: 0.5, p95: 0.95 })) {
  const [query = 0, lookUp = 0] = [queries, lookUps].map((times) => quantile(times.slice(WARM_UP), fraction));
  report({
    name: `advisory query, times a CVE look-up (${label})`,
    value: query / lookUp,
    atMost: 10,
    detail: `${query.toFixed(3)} ms against ${lookUp.toFixed(3)} ms, ${questions.length - WARM_UP} of each`,
  });
}
