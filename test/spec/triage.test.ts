import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { marked } from "marked";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { Triage } from "../../src/triage/schema.ts";
import { affecting, cpeMatch, kevEntry, loadCves, nvdRecord, SAMPLE_FEEDS, scored } from "../fakes/cve-feeds.ts";
import { fakeNvdApi } from "../fakes/cve-sources.ts";
import { affects, loadOsv, MEDIUM, osvRecord } from "../fakes/osv.ts";
import { calls, says, scripted } from "../fakes/scripted-model.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { upload } from "../support/files.ts";
import { startVigia, type Vigia } from "../support/surfaces.ts";
import { tempDir } from "../support/temp.ts";

const ALIAS = "GHSA-2222-3333-4444";
const NO_CVE = "GHSA-5555-6666-7777";

const FEEDS = {
  ...SAMPLE_FEEDS,
  nvd: {
    ...SAMPLE_FEEDS.nvd,
    2023: [
      nvdRecord("CVE-2023-2001", "Rejected reason: A duplicate of CVE-2024-1001.", { vulnStatus: "Rejected" }),
      nvdRecord("CVE-2023-2002", "A flaw in the Initech Logger library.", {
        ...scored(10),
        ...affecting(
          cpeMatch("globex:router", { versionEndExcluding: "7.0" }),
          cpeMatch("initech:logger", { versionEndExcluding: "2.15" }),
        ),
      }),
    ],
  },
  kev: [...SAMPLE_FEEDS.kev, kevEntry("CVE-2022-9001", { dueDate: "2022-05-05" })],
};

const EXPORT = [
  "Host,CVE,Status",
  "desk,CVE-2024-1002,open",
  "viewer,CVE-2024-1003,open",
  "logger,CVE-2023-2002,open",
  "edge-1,cve-2024-1001,open",
  `edge-2,${ALIAS},open`,
  "edge-3,CVE-2024-1001,fixed",
  "vpn,CVE-2022-9001,open",
  "old,CVE-2023-2001,open",
  "new,CVE-2024-9999,open",
  "typo,CVE-2024-12,open",
  "printer,,open",
].join("\n");

let model;
let vigia: Vigia;

beforeAll(async () => {
  model = await scripted();
  vigia = await startVigia(testEnv({ ...model.env, VIGIA_SANDBOX: "process" }));
  await loadCves(vigia.app, FEEDS);
  await loadOsv(vigia.app, {
    PyPI: [
      osvRecord(ALIAS, affects("PyPI", "demo", "0 <1.2"), { aliases: ["CVE-2024-1001"], ...MEDIUM }),
      osvRecord(NO_CVE, affects("PyPI", "quiet", "0 <3"), { aliases: ["PYSEC-2024-1"], ...MEDIUM }),
      osvRecord("PYSEC-2024-1", affects("PyPI", "quiet", "0 <3"), { aliases: [NO_CVE] }),
      osvRecord("PYSEC-2024-2", affects("PyPI", "other", "0 <4"), { aliases: ["CVE-2024-7001"] }),
      osvRecord("PYSEC-2024-3", affects("PyPI", "other", "0 <4"), { withdrawn: "2024-05-01T00:00:00Z" }),
    ],
  });
});

afterAll(async () => {
  expect(vigia.log).toEqual([]);
  await vigia.close();
  await model.close();
});

const triage = async (text: string, on = vigia) => (await on.api("/v1/triage", { json: { text } })).body;
const cli = (input: string | Buffer, ...args: string[]) => runCli(["triage", "-", ...args], vigia.env, { input });
const onServer = () => testEnv({ VIGIA_URL: vigia.url, VIGIA_API_KEY: vigia.key });
const reasons = ({ unknown }) =>
  unknown.map(({ id, reason_coded, assets }) => `${id} ${reason_coded.code} ${assets}`.trim());

function folderWith(name: string, content: string): string {
  const folder = tempDir();
  writeFileSync(join(folder, name), content);
  return folder;
}

describe("the list", () => {
  it("is ordered by KEV, EPSS and CVSS, without duplicates, and accounts for every row", async () => {
    const result = Triage.parse(await triage(EXPORT));
    expect(result).toMatchObject({
      format: "table",
      total: 5,
      data: [
        { id: "CVE-2024-1001", named_as: [ALIAS], assets: ["edge-1", "edge-2"], kev: { due_date: "2024-04-22" } },
        { id: "CVE-2022-9001", cvss: null, kev: { due_date: "2022-05-05" } },
        { id: "CVE-2024-1002", fixes: [] },
        { id: "CVE-2023-2002", fixes: [{ product: "initech logger", fixed: ["2.15"], source: "nvd" }] },
        { id: "CVE-2024-1003", fixes: [{ product: "Globex Viewer", fixed: ["5.33.0"], source: "cna" }] },
      ],
      set_aside: [{ id: "CVE-2024-1001", status: "fixed", assets: ["edge-3"] }],
      rows: 11,
      rows_without_id: 1,
    });
    expect(reasons(result)).toEqual([
      "CVE-2023-2001 triage.rejected old",
      "CVE-2024-9999 triage.cve_not_mirrored new",
      "CVE-2024-12 triage.malformed typo",
    ]);
  });

  it("holds advisories, and CVEs that only OSV knows", async () => {
    const result = await triage(`PYSEC-2024-1 ${NO_CVE} CVE-2024-7001 PYSEC-2024-3 PYSEC-2024-4 VMSA-2024-0001`);
    expect(result.data).toMatchObject([
      { id: "PYSEC-2024-1", named_as: [NO_CVE], severity: "MEDIUM", fixes: [{ product: "quiet", fixed: ["3"] }] },
      { id: "CVE-2024-7001", status: "Advisory", aliases: ["PYSEC-2024-2"] },
    ]);
    expect(result.notes_coded).toMatchObject([{ code: "triage.unrated", values: { ids: ["CVE-2024-7001"] } }]);
    expect(reasons(result)).toEqual([
      "PYSEC-2024-3 triage.withdrawn",
      "PYSEC-2024-4 triage.advisory_not_mirrored",
      "VMSA-2024-0001 triage.foreign_id",
    ]);
  });

  it("gives a package of the input its own fix, and never another's", async () => {
    const rows = ["Demo,1.0,", "libdemo,1.0-1,1.0-2", "unrelated,7,"].map((row) => `CVE-2024-1001,${row}`);
    const { data } = await triage(["CVE,Package,Installed,Fixed in", ...rows].join("\n"));
    expect(data[0].fixes).toMatchObject([
      { product: "demo", installed: "1.0", fixed: ["1.2"], source: "osv" },
      { product: "libdemo", fixed: ["1.0-2"], source: "input" },
      { product: "unrelated", fixed: [] },
    ]);
  });
});

describe("ids that are newer than the mirror", () => {
  async function online() {
    const nvd = await fakeNvdApi([nvdRecord("CVE-2024-8001", "A new flaw.", scored(8.1))]);
    const installation = await startVigia(testEnv({ VIGIA_NVD_API_URL: nvd.url }));
    onTestFinished(installation.close);
    await loadCves(installation.app);
    return { nvd, installation };
  }
  const newIds = (count: number) => Array.from({ length: count }, (_, at) => `CVE-2024-${8001 + at}`).join(" ");

  it("are fetched when there are five, and not when there are six", async () => {
    const { nvd, installation } = await online();
    expect((await triage(newIds(6), installation)).unknown).toHaveLength(6);
    expect(nvd.requests).toHaveLength(0);
    const result = await triage(`${newIds(5)} on web01`, installation);
    expect(result.data).toMatchObject([{ id: "CVE-2024-8001", cvss: { score: 8.1 }, assets: ["web01"] }]);
    expect(reasons(result)[0]).toBe("CVE-2024-8002 triage.no_such_cve web01");
    expect(nvd.requests).toHaveLength(5);
  });

  it("stay unknown when NVD fails, which the sources say", async () => {
    const { nvd, installation } = await online();
    nvd.fails = () => 400;
    const result = await triage(newIds(1), installation);
    expect(reasons(result)).toEqual(["CVE-2024-8001 triage.cve_not_mirrored"]);
    expect(result.sources.at(-1)).toMatchObject({ name: "nvd", status: "failed" });
  });
});

describe("the command", () => {
  it("gives what the API gives, from a file, from UTF-16 on standard input and through a team's server", async () => {
    const expected = await triage(EXPORT);
    const cwd = folderWith("scan.csv", EXPORT);
    expect((await runCli(["triage", "scan.csv", "--json"], vigia.env, { cwd })).json).toEqual(expected);
    expect((await cli(Buffer.from(`\ufeff${EXPORT}`, "utf16le"), "--format", "json")).json).toEqual(expected);
    expect((await runCli(["triage", "scan.csv", "--json"], onServer(), { cwd })).json).toEqual(expected);
  });

  it("prints a table that ends with the totals", async () => {
    const { status, stdout } = await cli(EXPORT);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /1 +CVE-2024-1001 +2024-04-22 +94\.321% +9\.8 CRITICAL.*Assets: edge-1, edge-2.*Unknown: .*CVE-2024-9999 +on new/s,
    );
    expect(stdout.trimEnd().split("\n").at(-1)).toBe(
      "Read as a table: 5 vulnerabilities ranked, 2 in CISA KEV, 3 ids unknown, 9 assets.",
    );
  });

  it("keeps outside text as text in a spreadsheet, in Markdown and in a terminal", async () => {
    const input = JSON.stringify([{ cve: "CVE-2024-1001", host: "=1+1|<b>[a](https://a.example)\x1b[2J" }]);
    const [row] = parse((await cli(input, "--format", "csv")).stdout, { columns: true });
    expect(row).toMatchObject({ rank: "1", kev_due_date: "2024-04-22", assets: expect.stringMatching(/^'=1\+1/) });
    const html = marked.parse((await cli(input, "--format", "markdown")).stdout);
    expect(html).toContain("<td>=1+1|<code>&lt;b&gt;[a]");
    expect(html).not.toMatch(/<a |<b>/);
    expect((await cli(input)).stdout).toContain("\\x1b[2J");
  });

  it.each([
    ["Patch it all.", 2],
    ["CVE-2024-9999", 3],
  ])("ends %j with status %i", async (input, status) => {
    expect((await cli(input)).status).toBe(status);
  });

  it("calls every id unknown, with status 4, before a sync", async () => {
    const { status, json } = await runCli(["triage", "--json"], testEnv(), { input: `CVE-2024-1001 ${ALIAS}` });
    expect(status).toBe(4);
    expect(reasons(json)).toEqual(["CVE-2024-1001 triage.source_not_loaded", `${ALIAS} triage.source_not_loaded`]);
  });
});

describe("a model", () => {
  const lastResult = () => model.requests.at(-1).body.messages.findLast(({ role }) => role === "tool").content;

  it("reads the totals and the unknown ids before the list, on MCP", async () => {
    const { text } = await (await vigia.mcpOverHttp()).call("cve_triage", { text: EXPORT });
    expect(text).toMatch(
      /5 vulnerabilities ranked.*UNKNOWN.*CVE-2024-9999.*\n1\. CVE-2024-1001.*due 2024-04-22.*edge-1/s,
    );
  });

  it("ranks an attached mail in chat, and its answer is checked against the list", async () => {
    const mail =
      "From: a@example.com\nSubject: Patch\nMIME-Version: 1.0\nReceived: from mx01.example.com\n\nCVE-2023-2002 is on web01.\n";
    const file = await upload(vigia, "patch.eml", mail);
    model.script(calls("cve_triage", { file_id: file.id, text: "" }), says("CVE-2023-2002 has a CVSS score of 5.0."));
    const turn = await vigia.chat({ text: "Rank these.", cve: true, file_ids: [file.id] });
    expect(lastResult()).toMatch(/1\. CVE-2023-2002.*1 asset: web01/s);
    expect(turn.claims.map(({ status }) => status)).toEqual(["supported", "contradicted"]);
  });

  it.each([
    ["with local data", () => vigia.env],
    ["through a team's server", onServer],
  ])("ranks a file of the agent's workspace %s, and none outside it", async (_, env) => {
    const outside = join(folderWith("other.csv", EXPORT), "other.csv");
    model.script(
      [
        calls("cve_triage", { path: "scan.csv" }),
        calls("cve_triage", { path: outside }),
        calls("cve_search", { query: "gateway", kev: true }),
        calls("advisory_lookup", { ecosystem: "PyPI", name: "demo", version: "1.0" }),
      ],
      says("Done."),
    );
    await runCli(["-p", "Rank it."], env(), { cwd: folderWith("scan.csv", EXPORT) });
    const results = model.requests.at(-1).body.messages.filter(({ role }) => role === "tool");
    expect(results.map(({ content }) => content)).toEqual(
      [/1\. CVE-2024-1001/, /approv/, /CVE-2024-1001/, /fixed in 1\.2/].map((text) => expect.stringMatching(text)),
    );
  });
});
