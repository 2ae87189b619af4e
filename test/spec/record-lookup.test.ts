import { writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { affecting, cpeMatch, kevEntry, loadCves, nvdRecord, SAMPLE_FEEDS } from "../fakes/cve-feeds.ts";
import { affects, loadOsv, osvRecord } from "../fakes/osv.ts";
import { testEnv } from "../support/app.ts";
import { runCli } from "../support/cli.ts";
import { startVigia } from "../support/surfaces.ts";

const below = (version: string) => ({ versionEndExcluding: version });
const EMBEDDED = nvdRecord("CVE-2014-0160", `A read past the end of a buffer. ${"It goes on. ".repeat(400)}The end.`, {
  ...affecting(
    ...Array.from({ length: 200 }, (_, index) => cpeMatch(`globex:router_${index}`, below("7"))),
    cpeMatch("acme:libbeat", below("1.0.2")),
  ),
});
const SELF_LISTED = nvdRecord(
  "CVE-2014-0002",
  "Its fix is listed too.",
  affecting(cpeMatch("acme:tape", below("6.0")), cpeMatch("acme:tape", {}, "6.0:*")),
);
const FEEDS = {
  ...SAMPLE_FEEDS,
  nvd: { ...SAMPLE_FEEDS.nvd, 2014: [EMBEDDED, SELF_LISTED] },
  kev: [kevEntry(EMBEDDED.id, { product: "Libbeat" }), kevEntry("CVE-2014-0003")],
};

let vigia;
let mcp;
beforeAll(async () => {
  vigia = await startVigia();
  await loadCves(vigia.app, FEEDS);
  await loadOsv(vigia.app, {
    PyPI: [
      osvRecord("GHSA-2222-3333-4444", affects("PyPI", "beat", "0 <1.5"), { aliases: [EMBEDDED.id] }),
      osvRecord("PYSEC-2024-1", affects("PyPI", "two", "0 <1"), { aliases: ["CVE-2024-1001", "CVE-2024-1002"] }),
      osvRecord("PYSEC-2024-2", affects("PyPI", "none", "0 <1")),
    ],
  });
  mcp = await vigia.mcpOverHttp();
});
afterAll(() => vigia.close());

it("lists a CVE's packages, with OSV among its sources", async () => {
  expect((await vigia.api(`/v1/cve/${EMBEDDED.id}`)).body).toMatchObject({
    packages: [{ ecosystem: "PyPI", name: "beat", range: "< 1.5", fixed: "1.5" }],
    packages_checked: true,
    sources: [{}, {}, {}, { name: "osv", status: "ok" }],
  });
});

it("says that packages are unknown when OSV is not loaded or cannot be read, and still exits with 0", async () => {
  const other = await startVigia();
  onTestFinished(other.close);
  await loadCves(other.app);
  const lookUp = async () => {
    const { status, json } = await other.cli("cve", "CVE-2024-1001", "--json");
    return [status, json.packages, json.packages_checked, json.sources[3]?.status];
  };
  expect(await lookUp()).toEqual([0, [], false, undefined]);
  expect((await (await other.mcpOverHttp()).call("cve_lookup", { id: "CVE-2024-1001" })).text).toContain(
    "Packages: unknown",
  );
  writeFileSync(other.app.path("mirrors", "osv.db"), "Not a database. ".repeat(100));
  expect(await lookUp()).toEqual([0, [], false, "failed"]);
});

it("names no fix that the record lists as affected", async () => {
  const { affected } = (await vigia.api(`/v1/cve/${SELF_LISTED.id}`)).body;
  expect(affected.map(({ fixed }) => fixed)).toEqual([null, null]);
  expect((await vigia.api("/v1/cve/search?product=acme:tape")).body.data[0].affected).toEqual(affected);
});

it.each(["heartbleed", "ghsa-2222-3333-4444", "DEBIAN-CVE-2014-0160"])(
  "opens the CVE of %s, and says so",
  async (id) => {
    const said = expect.stringContaining("stands for CVE-2014-0160");
    const team = testEnv({ VIGIA_URL: vigia.url, VIGIA_API_KEY: vigia.key });
    expect((await vigia.api(`/v1/cve/${id}`)).body).toMatchObject({ id: EMBEDDED.id, note: said });
    expect([(await mcp.call("cve_lookup", { id })).text, (await runCli(["cve", id], team)).stdout]).toEqual([
      said,
      said,
    ]);
  },
);

it.each([
  ["ProxyShell", /several CVEs: CVE-2021-34473, /],
  ["PYSEC-2024-1", /several CVEs: CVE-2024-1001, CVE-2024-1002\./],
  ["PYSEC-2024-2", /no CVE .*"vigia advisory PYSEC-2024-2"/],
  ["PYSEC-2024-3", /its CVE is unknown.*"vigia advisory PYSEC-2024-3"/],
  ["Log4Shell", /Log4Shell stands for CVE-2021-44228\. .*vigia sync cve/],
  ["a gateway flaw", /search by text/],
  ["search", /search by text/],
  ["..", /search by text/],
])("gives the next step for %s", async (id, step) => {
  expect(await mcp.call("cve_lookup", { id })).toMatchObject({ isError: true, text: expect.stringMatching(step) });
});

it("opens a nickname that is typed as several words", async () => {
  expect((await vigia.cli("cve", "heart", "bleed", "--json")).json.id).toBe(EMBEDDED.id);
});

it.each([
  ["PYSEC-2024-1", ["CVE-2024-1001", "CVE-2024-1002"], null],
  ["PYSEC-2024-2", [], /gives no CVE/],
  ["PYSEC-2024-3", [], /does not have it/],
])("a search for %s gives %j, and the way to the advisory", async (id, ids, reason) => {
  const { data, outcome, notes } = (await vigia.api(`/v1/cve/search?q=${id}`)).body;
  expect([data.map((cve) => cve.id), outcome?.reason ?? null]).toEqual([ids, reason && expect.stringMatching(reason)]);
  expect([...notes, outcome?.next].join()).toContain(`vigia advisory ${id}`);
});

it("leads with the main product, its fix and its packages, and keeps the rest for later pages", async () => {
  let { text } = await mcp.call("cve_lookup", { id: EMBEDDED.id });
  expect(text.length).toBeLessThan(4000);
  expect(text).toMatch(
    /Apply the update.*acme libbeat: < 1\.0\.2, fixed in 1\.0\.2.*PyPI beat.*200 products \(.*globex/s,
  );
  expect(text).not.toContain("router");
  let later = "";
  while (text.includes("from=")) {
    ({ text } = await mcp.call("cve_lookup", { id: EMBEDDED.id, from: /from=(\d+)/.exec(text)![1] }));
    later += text;
  }
  expect([later.match(/^- globex router_\d+: < 7, fixed in 7$/gm)?.length, later.includes("The end.")]).toEqual([
    200,
    true,
  ]);
  expect((await vigia.cli("cve", EMBEDDED.id)).stdout).toMatch(
    /Apply the update.*Affected\n {2}acme libbeat\n.*\n {2}… 200 more products.*Packages\n {2}PyPI beat/s,
  );
});

it("never calls a CVE unscored when NVD's record is lacking", async () => {
  const id = "CVE-2014-0003";
  for (const text of [(await mcp.call("cve_lookup", { id })).text, (await vigia.cli("cve", id)).stdout]) {
    expect(text).toMatch(/NVD unknown.*CVSS:? +unknown.*KEV names Acme Gateway/s);
    expect(text).not.toContain("unscored");
  }
});
