import { afterAll, beforeAll, expect, it } from "vitest";
import { AdvisoryList } from "../../src/research/advisories/schema.ts";
import { loadCves } from "../fakes/cve-feeds.ts";
import { affects, CRITICAL, osvRecord, writeOsv } from "../fakes/osv.ts";
import { calls, says, scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";

const QUESTION = { ecosystem: "python", name: "Demo_Pkg", version: "2.1" };

let model;
let vigia: Vigia;

beforeAll(async () => {
  model = await scripted();
  vigia = await startVigia(testEnv(model.env));
  await loadCves(vigia.app);
  const fields = { aliases: ["CVE-2024-1001"], summary: "Injection \x1b[2J in demo", ...CRITICAL };
  const feeds = await writeOsv({ PyPI: [osvRecord("GHSA-1", affects("PyPI", "demo-pkg", "0 <1.4 2.0 <2.3"), fields)] });
  expect((await vigia.cli("sync", "osv", "--from", feeds)).status).toBe(0);
});

afterAll(async () => {
  expect(vigia.log).toEqual([]);
  await vigia.close();
  await model.close();
});

it("gives one answer on the API and the CLI, by name, by purl and through a team's server", async () => {
  const { body } = await vigia.api("/v1/advisories/query", { json: QUESTION });
  expect(AdvisoryList.parse(body)).toMatchObject({
    total: 1,
    data: [{ id: "GHSA-1", fixed: ["2.3"], scores: [{ score: 9.8 }], kev: { ransomware: "known" } }],
  });
  expect((await vigia.cli("advisory", "python", "Demo_Pkg", "2.1", "--json")).json).toEqual(body);
  const remote = testEnv({ VIGIA_URL: vigia.url, VIGIA_API_KEY: vigia.key });
  expect((await runCli(["advisory", "pkg:pypi/demo-pkg@2.1", "--json"], remote)).json).toEqual(body);
});

it("keeps an advisory's text from driving the terminal", async () => {
  const { stdout } = await vigia.cli("advisory", "pypi", "demo-pkg", "2.1");
  expect(stdout).toMatch(/GHSA-1 +CRITICAL 9\.8 +KEV.*fixed in 2\.3.*reachable/s);
  expect(stdout).not.toContain("\x1b");
});

it("reaches a model as marked text, on MCP and in chat with the CVE switch on", async () => {
  const { text } = await (await vigia.mcpOverHttp()).call("advisory_query", QUESTION);
  expect(text).toMatch(/^<untrusted .*reachable.*GHSA-1.*fixed in 2\.3/s);
  for (const cve of [true, false]) {
    model.script(calls("advisory_lookup", QUESTION), says("Done."));
    expect((await vigia.chat({ text: "Is it affected?", cve })).tool_calls).toMatchObject([{ ok: cve }]);
  }
});

it("lists as undecided what cannot be compared", async () => {
  const { body } = await vigia.api("/v1/advisories/query", { json: { ...QUESTION, version: "main" } });
  expect(body).toMatchObject({ data: [], undecided: [{ id: "GHSA-1" }] });
});

it.each([
  ["cobol", 400, 2, /valid ones are: npm, PyPI/],
  ["npm", 503, 4, /unknown/],
])("answers %s with an error, and not with an empty list", async (ecosystem, httpStatus, exitStatus, message) => {
  const { status, body } = await vigia.api("/v1/advisories/query", { json: { ecosystem, name: "demo" } });
  expect([status, (await vigia.cli("advisory", ecosystem, "demo")).status]).toEqual([httpStatus, exitStatus]);
  expect(body.error.message).toMatch(message);
});
