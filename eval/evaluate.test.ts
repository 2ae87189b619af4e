import { readdirSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { loadCves } from "../test/fakes/cve-feeds.ts";
import { always, calls, fails, says, scripted } from "../test/fakes/scripted-model.ts";
import { testApp, testEnv } from "../test/support/app.ts";
import { built } from "../test/support/build.ts";
import { evaluate } from "./evaluate.ts";
import * as facts from "./facts.ts";
import { QUESTIONS, type Question } from "./questions.ts";
import { describeSummary, summarise } from "./summary.ts";
import { transcriptOf } from "./transcript.ts";

const model = await scripted();
const env = testEnv(model.env, '[chat]\ninstructions = "We are the Acme SOC."');

beforeAll(async () => {
  const app = await testApp(env);
  await loadCves(app);
  await app.close();
});
afterAll(model.close);

const question = (id: string, text: string, read: facts.Facts): Question => ({
  id,
  half: "tuning",
  kind: "cve",
  text,
  facts: read,
});
const SCORE = question("t1", "What is the score of CVE-2024-1001?", facts.cvss("CVE-2024-1001"));

async function run(questions: Question[], withBare = true, more = {}) {
  const plan = { assets: await built(), questions, model: undefined, withBare, onAttempt: () => {} };
  return evaluate({ ...plan, env: { ...env, ...more } });
}

it("scores the chat and the bare model by the mirror, and counts failed calls and the checker's marks", async () => {
  model.script(
    [says("I think the score is 5.0."), calls("cve_lookup", { cve: "CVE-2024-1001" })],
    calls("cve_lookup", { id: "CVE-2024-1001" }),
    says("CVE-2024-1001 has a CVSS score of 9.8."),
    calls("cve_lookup", { id: "CVE-2024-1002" }),
    says("CVE-2024-1002 has a CVSS score of 7.5."),
    says("Its score is 9.8."),
    fails(400),
  );
  const evaluation = await run([
    SCORE,
    question("t2", "And CVE-2024-1002?", facts.cvss("CVE-2024-1002")),
    question("t3", "And CVE-2020-1234?", facts.cvss("CVE-2020-1234")),
  ]);
  const summary = summarise(evaluation);
  expect(summary).toMatchObject({
    model: "scripted",
    with_tools: { asked: 2, right: 1, unanswered: 0 },
    bare: { asked: 2, right: 1, unanswered: 1 },
    calls: { made: 3, failed: 1, answers_without_any: 0 },
    checker: { wrong: { answers: 1, contradicted: 1 }, right: { answers: 1 } },
    questions: [{ faults: [] }, { faults: ["cvss: gives 7.5, expected 6.1"] }],
  });
  expect(describeSummary(summary)).toContain("With tools   1 of 2 right: 50% (95% interval 9% to 91%)");
  expect(describeSummary(summary)).toContain("Skipped t3: The mirrors lack CVE-2020-1234.");
  expect(transcriptOf(SCORE.text, evaluation.results[0]!.chat)).toMatch(/Call of cve_lookup.*CVSS: 9\.8.*== Right/s);
  expect(model.requests[0]!.request.system).toContain("We are the Acme SOC.");
  expect(model.requests.at(-1)!.body.tools).toBeUndefined();
});

it("expects what the mirror says, a verdict and an unknown too", async () => {
  const app = await testApp(env);
  expect(await facts.productVerdict("acme:gateway", "2.1")(app)).toMatchObject([{ is: "yes" }, { anyOf: ["2.4.1"] }]);
  expect(await facts.affectedBy("CVE-2024-1001", "acme:gateway", "2.4.1")(app)).toMatchObject([{ is: "no" }]);
  expect(await facts.cvss("CVE-2024-1003")(app)).toEqual([{ topic: "cvss", is: "unknown" }]);
  await expect(facts.affectedBy("CVE-2024-1002", "acme:gateway", "2.1")(app)).rejects.toThrow(facts.Lacking);
  await expect(facts.packageVerdict("npm", "ws", "8.16.0")(app)).rejects.toThrow(facts.Lacking);
  await app.close();
});

it("stores nothing in the installation, and does not open its database", async () => {
  const before = readdirSync(env.VIGIA_HOME);
  model.script(says("9.8"));
  const { results } = await run([SCORE], false, { VIGIA_DATABASE_URL: "not a database" });
  expect(results).toMatchObject([{ chat: { faults: [] }, bare: null }]);
  expect(readdirSync(env.VIGIA_HOME)).toEqual(before);
  expect(before).not.toContain("users.db");
});

it("gives no point for repeating any of its questions, and skips those that the mirrors cannot answer", async () => {
  model.script(always(({ messages }) => says(messages[0].parts[0].text)));
  const { results, skipped } = await run(QUESTIONS, false);
  expect(results.length).toBeGreaterThan(0);
  expect(results.length + skipped.length).toBe(QUESTIONS.length);
  expect(results.filter(({ chat }) => chat.faults.length === 0)).toEqual([]);
});
