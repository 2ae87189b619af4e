import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { evidenceFor } from "../../bench/answer-evidence.ts";
import { score } from "../../bench/planted-errors.ts";
import { advisoriesPart } from "../../src/app/advisories.ts";
import { cvePart } from "../../src/app/cve.ts";
import { kbPart } from "../../src/app/kb.ts";
import { checkAnswer } from "../../src/claims/check-answer.ts";
import { factsOf } from "../../src/claims/facts.ts";
import { testApp, testEnv } from "../support/app.ts";
import { describeWith, sharedPath } from "../support/needs.ts";

const LOG4SHELL = ["cve_lookup", { id: "CVE-2021-44228" }];
const LODASH = ["advisory_lookup", { name: "lodash", ecosystem: "npm", version: "4.17.15" }];
const DJANGO = ["advisory_lookup", { name: "django", ecosystem: "PyPI", version: "4.0.1" }];

describeWith({ shared: "data/feeds" }, "answers about real records", () => {
  let app;

  beforeAll(async () => {
    app = await testApp(testEnv({ VIGIA_OSV_ECOSYSTEMS: "npm,PyPI,Maven,RubyGems" }));
    const { signal } = new AbortController();
    for (const part of [cvePart, advisoriesPart, kbPart]) {
      await (await app.use(part)).sync({ from: sharedPath("data/feeds"), signal, report: () => {} });
    }
  }, 600_000);

  afterAll(() => app.close());

  it.each([
    ["log4j-core is fixed in 2.7.0.", LOG4SHELL, "2.7.0", "contradicted"],
    ["It has CVSS v3.1 9.3.", LOG4SHELL, "9.3", "contradicted"],
    ["It has CVSS v2 9.3.", LOG4SHELL, "9.3", "supported"],
    ["Upgrade to 2.14.1.", LOG4SHELL, "2.14.1", "contradicted"],
    ["Upgrade to 2.15.0.", LOG4SHELL, "2.15.0", "supported"],
    ["Fixed in 2.17.1.", LOG4SHELL, "2.17.1", "unsupported"],
    ["## Log4Shell\n\nIts EPSS is 45%.", LOG4SHELL, "45%", "contradicted"],
    ["CVE-2020-8203 is fixed in lodash 4.17.21.", LODASH, "4.17.21", "unsupported"],
    ["For CVE-2020-8203, upgrade lodash to 4.17.21.", LODASH, "4.17.21", "supported"],
    ["CVE-2022-28346 is fixed in Django 4.0.6.", DJANGO, "4.0.6", "unsupported"],
  ])("%j", async (answer, call, text, status) => {
    const { claims } = checkAnswer(answer, (await evidenceFor([call], app)).map(factsOf), "");
    expect(claims.find((claim) => claim.text === text)?.status).toBe(status);
  });

  // The checker was developed on these, so this only notices a change for the worse. bench/claims.bench.ts measures it.
  it("flags the errors in the answers that it was developed on, and leaves the true ones", async () => {
    const cases = readFileSync(sharedPath("cases/answers.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const scored = [];
    for (const one of cases) scored.push({ id: one.id, ...score(one, await evidenceFor(one.calls, app)) });
    const ids = (holds) => scored.filter(holds).map(({ id }) => id);
    const has = (wanted) => (one) => one.ofTrue.claims.some(({ status }) => status === wanted);
    expect(ids((one) => !one.isFlagged).length).toBeLessThanOrEqual(3);
    expect(ids((one) => one.isGreen).length).toBeLessThanOrEqual(1);
    expect(ids(has("contradicted"))).toEqual([]);
    expect(ids(has("unsupported")).length).toBeLessThanOrEqual(5);
  });
});
