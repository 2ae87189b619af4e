/**
 * The answer checker on free prose that it was not tuned on. Each answer is checked against the real results of its
 * tool calls twice: as written, and with one error planted.
 */
import { readFileSync } from "node:fs";
import { freshBuild, scratchEnv } from "../scripts/scratch.ts";
import { advisoriesPart } from "../src/app/advisories.ts";
import { createApp } from "../src/app/app.ts";
import { cvePart } from "../src/app/cve.ts";
import { guardsOf } from "../src/app/guards.ts";
import { kbPart } from "../src/app/kb.ts";
import { checkClaims } from "../src/claims/check-claims.ts";
import type { Claim } from "../src/claims/claim.ts";
import type { Evidence } from "../src/claims/evidence.ts";
import { OPERATOR_ID, type Tool } from "../src/core/tool.ts";
import { directCaller } from "../src/tools/direct-caller.ts";
import { invoke } from "../src/tools/invoke.ts";
import { report, sharedData } from "./measure.ts";
import { describeInterval, shareInterval } from "./statistics.ts";

interface Case {
  id: string;
  calls: [tool: string, input: unknown][];
  answer: string;
  /** Planted by putting `wrong` in the place of `right`. */
  error: { kind: string; right: string; wrong: string };
}

interface Outcome {
  kind: string;
  ofTrue: Claim[];
  ofWrong: Claim[];
  isFlagged: boolean;
  isGreen: boolean;
}

/** The kinds of planted error that the checker sets out to find. */
const CHECKED_KINDS = ["id", "cvss", "epss", "kev", "fixed_version", "upgrade"];

const cases: Case[] = readFileSync(sharedData("..", "cases", "answers.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const { signal } = new AbortController();
const app = createApp({ ...scratchEnv(), VIGIA_OSV_ECOSYSTEMS: "npm,PyPI,Maven,RubyGems" }, freshBuild());
const [cve, advisories, kb] = [await app.use(cvePart), await app.use(advisoriesPart), await app.use(kbPart)];
for (const part of [cve, advisories, kb]) await part.sync({ from: sharedData("feeds"), signal, report: () => {} });
const tools: Tool[] = [cve.tools.lookup, cve.tools.search, advisories.tools.lookup, kb.tools.search, kb.tools.read];

const outcomes: Outcome[] = [];
for (const one of cases) outcomes.push(await outcomeOf(one));
await app.close();

const has = (claims: Claim[], wanted: Claim["status"]): boolean => claims.some(({ status }) => status === wanted);
const doubtsIn = (claims: Claim[]): number => claims.filter(({ status }) => status !== "supported").length;
const isFlagged = (outcome: Outcome): boolean => outcome.isFlagged;

reportShare("planted errors flagged", outcomes, isFlagged);
reportShare(
  "the same, of the kinds that are checked",
  outcomes.filter(({ kind }) => CHECKED_KINDS.includes(kind)),
  isFlagged,
);
reportShare("wrong values marked green", outcomes, ({ isGreen }) => isGreen);
reportShare(
  "wrong answers with green marks and no others",
  outcomes,
  ({ ofWrong }) => ofWrong.length > 0 && doubtsIn(ofWrong) === 0,
);
reportShare("true answers with a red mark", outcomes, ({ ofTrue }) => has(ofTrue, "contradicted"));
reportShare("true answers with an amber mark", outcomes, ({ ofTrue }) => has(ofTrue, "unsupported"));
reportShare("true answers with either", outcomes, ({ ofTrue }) => doubtsIn(ofTrue) > 0);
const byKind = [...new Set(outcomes.map(({ kind }) => kind))].map((kind) => {
  const ofKind = outcomes.filter((outcome) => outcome.kind === kind);
  return `${kind} ${ofKind.filter(isFlagged).length} of ${ofKind.length}`;
});
console.log(`       flagged, by kind: ${byKind.join(", ")}`);

async function outcomeOf({ id, calls, answer, error: { kind, right, wrong } }: Case): Promise<Outcome> {
  const evidence: Evidence[] = [];
  for (const [name, input] of calls) {
    const tool = tools.find((one) => one.name === name);
    if (!tool) throw new Error(`Answer ${id} calls ${name}, which this benchmark does not have.`);
    const output = await invoke(tool, input, directCaller(OPERATOR_ID, tools, signal), guardsOf(app));
    evidence.push({ id: `call-${evidence.length}`, tool: name, output });
  }
  const start = answer.indexOf(right);
  if (start < 0) throw new Error(`Answer ${id} does not say "${right}".`);
  const ofWrong = checkClaims(answer.slice(0, start) + wrong + answer.slice(start + right.length), evidence);
  const onError = ofWrong.filter((claim) => claim.start < start + wrong.length && claim.end > start);
  const isFlagged = onError.some(({ status }) => status !== "supported");
  // The planted words can hold a true value too, as in "Critical | 1.3.6". Its mark is the same in both answers.
  const ofTrue = checkClaims(answer, evidence);
  const shift = wrong.length - right.length;
  const isUnchanged = (claim: Claim): boolean =>
    ofTrue.some((old) => old.text === claim.text && [claim.start, claim.start - shift].includes(old.start));
  return { kind, ofTrue, ofWrong, isFlagged, isGreen: !isFlagged && !onError.every(isUnchanged) };
}

function reportShare(name: string, among: readonly Outcome[], holds: (outcome: Outcome) => boolean): void {
  const count = among.filter(holds).length;
  const value = count / among.length;
  report({
    name,
    value,
    detail: `${count} of ${among.length}, ${describeInterval(shareInterval(value, among.length))}`,
  });
}
