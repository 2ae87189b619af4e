/** The answer checker on free prose, against the real results of each answer's tool calls, and how its time grows. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/bundle.ts";
import { freshBuild, scratchEnv } from "../scripts/scratch.ts";
import { advisoriesPart } from "../src/app/advisories.ts";
import { createApp } from "../src/app/app.ts";
import { cvePart } from "../src/app/cve.ts";
import { kbPart } from "../src/app/kb.ts";
import { checkAnswer } from "../src/claims/check-answer.ts";
import type { Checked, Claim } from "../src/claims/claim.ts";
import { factsOf } from "../src/claims/facts.ts";
import { evidenceFor } from "./answer-evidence.ts";
import { report, sharedData } from "./measure.ts";
import { type AnswerCase, type Scored, score } from "./planted-errors.ts";
import { describeInterval, shareInterval } from "./statistics.ts";

type Outcome = Scored & AnswerCase;

const cases: AnswerCase[] = readFileSync(join(ROOT, "bench", "testdata", "unseen-answers.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const { signal } = new AbortController();
const app = createApp(scratchEnv(), freshBuild());
for (const part of [await app.use(cvePart), await app.use(advisoriesPart), await app.use(kbPart)]) {
  await part.sync({ from: sharedData("feeds"), signal, report: () => {} });
}
const outcomes: Outcome[] = [];
for (const one of cases) outcomes.push({ ...one, ...score(one, await evidenceFor(one.calls, app)) });
const facts = (await evidenceFor([["cve_lookup", { id: "CVE-2021-44228" }]], app)).map(factsOf);
await app.close();

const has = ({ claims }: Checked, wanted: Claim["status"]): boolean => claims.some(({ status }) => status === wanted);
const isFlagged = (outcome: Outcome): boolean => outcome.isFlagged;

reportShare("planted errors flagged", outcomes, isFlagged, { atLeast: 0.85 });
reportShare("wrong values marked as supported", outcomes, ({ isGreen }) => isGreen, { atMost: 0.02 });
reportShare("true answers with a red mark", outcomes, ({ ofTrue }) => has(ofTrue, "contradicted"), { atMost: 0.03 });
reportShare("true answers with an amber mark", outcomes, ({ ofTrue }) => has(ofTrue, "unsupported"), { atMost: 0.15 });
const count = (part: "claims" | "unchecked"): number =>
  outcomes.reduce((sum, { ofTrue }) => sum + ofTrue[part].length, 0);
console.log(`       values in the true answers: ${count("claims")} checked, ${count("unchecked")} unchecked`);
printFlaggedBy("language", ({ lang }) => lang);
printFlaggedBy("kind", ({ error }) => error.kind);

const SHAPES = {
  "table row": (times: number) =>
    `| CVE | Notes |\n|-|-|\n| CVE-2021-44228 | ${"CVSS 10.0, in KEV, fixed in 2.15.0, ".repeat(times)} |`,
  table: (times: number) => `| CVE | CVSS | Fix |\n|-|-|-|\n${"| CVE-2021-44228 | 10.0 | 2.15.0 |\n".repeat(times)}`,
  paragraph: (times: number) => "Log4Shell scores 10.0, and 2.14.1 is affected. ".repeat(times),
};
for (const [shape, answerOf] of Object.entries(SHAPES)) {
  const [short, long] = [quickestCheck(answerOf(140)), quickestCheck(answerOf(1400))];
  const detail = `${long.toFixed(0)} ms and ${short.toFixed(0)} ms, the shorter of ${answerOf(140).length} characters`;
  report({ name: `time for a ${shape} ten times as long`, value: long / short, atMost: 13, detail });
}

function quickestCheck(answer: string): number {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    checkAnswer(answer, facts, "");
    return performance.now() - start;
  });
  return Math.min(...times);
}

function printFlaggedBy(name: string, groupOf: (outcome: Outcome) => string): void {
  const groups = [...new Set(outcomes.map(groupOf))].sort().map((group) => {
    const members = outcomes.filter((outcome) => groupOf(outcome) === group);
    return `${group} ${members.filter(isFlagged).length} of ${members.length}`;
  });
  console.log(`       flagged, by ${name}: ${groups.join(", ")}`);
}

function reportShare(
  name: string,
  among: readonly Outcome[],
  holds: (outcome: Outcome) => boolean,
  target: { atLeast: number } | { atMost: number },
): void {
  const count = among.filter(holds).length;
  const value = count / among.length;
  const detail = `${count} of ${among.length}, ${describeInterval(shareInterval(value, among.length))}`;
  report({ name, value, ...target, detail });
}
