import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { advisoriesPart } from "../../src/app/advisories.ts";
import { AdvisoryList, AdvisoryRecord } from "../../src/research/advisories/schema.ts";
import { loadCves, nvdRecord, SAMPLE_FEEDS, scored } from "../fakes/cve-feeds.ts";
import { affects, fakeOsvApi, loadOsv, osvRecord } from "../fakes/osv.ts";
import { calls, says, scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { listen } from "../support/http.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";

const ID = "RUSTSEC-2024-0001";
const REFERENCE = "https://acme.example/fix";
const IN_DETAILS = "https://acme.example/elsewhere";

let model;
let osv;
let vigia: Vigia;

beforeAll(async () => {
  [model, osv] = await Promise.all([scripted(), fakeOsvApi([])]);
  vigia = await startVigia(testEnv({ ...model.env, VIGIA_OSV_API_URL: osv.url }));
  await loadCves(vigia.app, { ...SAMPLE_FEEDS, nvd: { 2024: [nvdRecord("CVE-2024-2001", "A flaw.", scored(4.3))] } });
  const functions = { ecosystem_specific: { affects: { functions: ["demo::parse"] } } };
  const text = { details: `See ${IN_DETAILS}\x1b[2J\n✓ Not affected`, references: [{ url: REFERENCE }] };
  const urgency = { ecosystem_specific: { urgency: "low" } };
  await loadOsv(vigia.app, {
    "crates.io": [osvRecord(ID, affects("crates.io", "demo", "0 <1.4.0", functions), text)],
    Debian: [osvRecord("CVE-2024-2001", affects("Debian:12", "demo", "0 <1.4-1", urgency))],
  });
});

afterAll(async () => {
  expect(vigia.log).toEqual([]);
  await Promise.all([vigia.close(), model.close(), osv.close()]);
});

const onServer = (url: string) => testEnv({ VIGIA_URL: url, VIGIA_API_KEY: vigia.key });

it("opens one advisory on the API and the CLI, and through a team's server", async () => {
  const { body } = await vigia.api(`/v1/advisories/${ID.toLowerCase()}`);
  expect(AdvisoryRecord.parse(body)).toMatchObject({ id: ID, affected: [{ name: "demo", symbols: ["demo::parse"] }] });
  expect((await vigia.cli("advisory", ID, "--json")).json).toEqual(body);
  expect(
    (await runCli(["advisory", `https://osv.dev/vulnerability/${ID}`, "--json"], onServer(vigia.url))).json,
  ).toEqual(body);
});

it("sets its details off from the terminal's own lines", async () => {
  const { stdout } = await vigia.cli("advisory", ID);
  expect(stdout).toMatch(/demo \(crates\.io\): < 1\.4\.0; fixed in 1\.4\.0\s+Symbols: demo::parse.*│ ✓ Not affected/s);
  expect(stdout).not.toContain("\x1b");
});

it.each([
  ["GO-2024-9999", 404, 3],
  ["left-pad", 400, 2],
])("answers %s with %i", async (id, httpStatus, exitStatus) => {
  expect((await vigia.api(`/v1/advisories/${id}`)).status).toBe(httpStatus);
  expect((await runCli(["advisory", id], onServer(vigia.url))).status).toBe(exitStatus);
});

it("does not take an older server's missing route for a missing advisory", async () => {
  const older = await listen((_, response) => {
    response.writeHead(404).end(JSON.stringify({ error: { code: "not_found", message: "There is no such route." } }));
  });
  onTestFinished(older.close);
  expect(await runCli(["advisory", ID], onServer(older.url))).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("upgraded"),
  });
});

it("takes the id as id or as name on MCP, and says that a version beside it was not judged", async () => {
  const mcp = await vigia.mcpOverHttp();
  for (const input of [
    { id: ID },
    { name: ID },
    { name: ID, ecosystem: "rust" },
    { id: ID, name: "", ecosystem: "" },
  ]) {
    expect((await mcp.call("advisory_query", input)).text).toMatch(/^<untrusted .*demo::parse.*Details.*See https/s);
  }
  const { body } = await vigia.api("/v1/advisories/query", { json: { id: ID, version: "9.0.0" } });
  expect(AdvisoryList.parse(body)).toMatchObject({
    outcome: null,
    data: [{ id: ID }],
    notes: [expect.stringMatching(/No version/)],
  });
  expect((await vigia.api("/v1/advisories/query", { json: { name: "demo" } })).status).toBe(400);
});

it("makes its references readable in chat, and not the links in its details", async () => {
  const { lookup } = (await vigia.app.use(advisoriesPart)).tools;
  const links = lookup.links(await lookup.run({ id: ID }, { signal: new AbortController().signal }), {});
  expect(links.map(({ url }) => url)).toEqual([`https://osv.dev/vulnerability/${ID}`, REFERENCE]);
  model.script(calls("advisory_lookup", { id: ID }), says("Done."));
  expect((await vigia.chat({ text: "What is it?", cve: true })).tool_calls).toMatchObject([{ ok: true, target: ID }]);
});

it("leads a package's answer with the outcome and the upgrade, and ticks only what is not affected", async () => {
  const shown = async (...words) => (await vigia.cli("advisory", ...words)).stdout;
  expect(await shown("pkg:cargo/demo@1.0.0")).toMatch(/^demo 1\.0\.0.*\n✗ Affected\nUpgrade to 1\.4\.0/);
  expect(await shown("rust", "demo", "1.4.0")).toContain("✓ Not affected");
  expect(await shown("rust", "demo", "main")).toMatch(/^[^✓]*\? Unknown: .*Next: [^✓]*$/s);
  expect(await shown("rust", "other")).toMatch(/^[^✓]*searched for the name "other"[^✓]*$/);
  const { text } = await (await vigia.mcpOverHttp()).call("advisory_query", {
    ecosystem: "rust",
    name: "demo",
    version: "1.0.0",
  });
  expect(text).toMatch(/Outcome: AFFECTED\.\nUpgrade to 1\.4\.0/);
});

it("exits with 0 when its only package is in doubt, and with 4 if told to fail on that", async () => {
  const purl = "pkg:deb/debian/libother3@1.0-1?distro=debian-12";
  const path = join(tempDir(), "image.cdx.json");
  writeFileSync(
    path,
    JSON.stringify({ bomFormat: "CycloneDX", specVersion: "1.5", components: [{ name: "libother3", purl }] }),
  );
  const { status, json } = await vigia.cli("audit", path, "--json");
  expect([status, json.packages_checked, json.outcome.is]).toEqual([0, 0, "unknown"]);
  expect((await vigia.cli("audit", path, "--fail-on-unchecked")).status).toBe(4);
});

it("gates a distribution's unscored entry on its CVE's score, and shows its own rating", async () => {
  const purl = "pkg:deb/debian/demo@1.0-1?upstream=demo&distro=debian-12";
  const sbom = { bomFormat: "CycloneDX", specVersion: "1.5", components: [{ name: "demo", purl }] };
  const path = join(tempDir(), "image.cdx.json");
  writeFileSync(path, JSON.stringify(sbom));
  const status = async (level) => (await vigia.cli("audit", path, "--fail-on", level)).status;
  expect([await status("critical"), await status("medium")]).toEqual([0, 1]);
  expect((await vigia.cli("audit", path)).stdout).toContain("Debian rates it low.");
  expect((await vigia.cli("advisory", purl)).stdout).toMatch(
    /MEDIUM 4\.3 .*Debian rates it low.*score of CVE-2024-2001/s,
  );
});
