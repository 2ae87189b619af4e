import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { kevBody, kevEntry, loadCves, nvdRecord, scored } from "../../../../test/fakes/cve-feeds.ts";
import { fakeNvdApi } from "../../../../test/fakes/cve-sources.ts";
import { testApp, testEnv } from "../../../../test/support/app.ts";
import { runCli } from "../../../../test/support/cli.ts";
import { listen, upstreamAt } from "../../../../test/support/http.ts";
import { cvePart } from "../../../app/cve.ts";
import { CveQuery } from "../search/query.ts";
import { nvdApi } from "./nvd-api.ts";

const ID = "CVE-2026-7777";
const { signal } = new AbortController();

async function setUp(overrides = {}) {
  const api = await fakeNvdApi([nvdRecord(ID, "A zebra flaw.", scored(7.5))]);
  const app = await testApp(testEnv({ VIGIA_NVD_API_URL: api.url, ...overrides }));
  const { cves } = await app.use(cvePart);
  return {
    api,
    app,
    lookup: (id) => cves.lookup(id, signal),
    search: (query) => cves.search(CveQuery.parse(query), signal),
  };
}

async function answering(bodies: Record<string, unknown>) {
  const server = await listen(({ url }, response) => {
    const body = bodies[url!.split("?")[0]];
    response.writeHead(body ? 200 : 404).end(JSON.stringify(body ?? { error: "CVE_RECORD_DNE" }));
  });
  onTestFinished(server.close);
  return server.url;
}

const after = (minutes: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
afterEach(() => vi.useRealTimers());

it("answers from the sources when the mirror is empty, and asks only once", async () => {
  const url = await answering({
    "/epss": {
      data: [{ cve: ID, epss: "0.250000000", percentile: "0.9", date: new Date().toISOString().slice(0, 10) }],
    },
    "/known_exploited_vulnerabilities.json": kevBody([kevEntry(ID)]),
  });
  const { api, app } = await setUp({ VIGIA_EPSS_API_URL: `${url}/epss`, VIGIA_KEV_FEEDS_URL: url });
  for (const _ of [1, 2]) {
    const { json } = await runCli(["cve", ID, "--json"], app.settings.env);
    expect(json).toMatchObject({ cvss: { score: 7.5 }, epss: { score: 0.25 }, kev: { date_added: "2024-04-01" } });
    expect(json.sources.map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
  }
  expect(api.requests).toHaveLength(1);
});

it("marks a side source that fails, and still gives the record", async () => {
  const { lookup } = await setUp({ VIGIA_KEV_FEEDS_URL: await answering({}) });
  expect((await lookup(ID)).sources.map(({ status }) => status)).toEqual(["ok", "missing", "failed"]);
});

it("keeps 'no such id' for an hour", async () => {
  const { api, lookup } = await setUp();
  const ask = () => expect(lookup("CVE-2026-0001")).rejects.toMatchObject({ code: "not_found" });
  await ask();
  after(59);
  await ask();
  expect(api.requests).toHaveLength(1);
  vi.setSystemTime(Date.now() + 2 * 60_000);
  await ask();
  expect(api.requests).toHaveLength(2);
});

it.each([403, 404, 429, 503])("takes a %i for an outage, and does not keep it", async (status) => {
  const { api, lookup } = await setUp();
  api.fails = () => status;
  await expect(lookup(ID)).rejects.toMatchObject({ code: "unavailable" });
  api.fails = () => undefined;
  expect((await lookup(ID)).id).toBe(ID);
});

it.each([403, 429])("asks for NVD's whole rate window to pass after a %i", async (status) => {
  const api = await fakeNvdApi([]);
  api.fails = () => status;
  await expect(nvdApi(upstreamAt(api.url), undefined).page({ cveIds: ID }, signal)).rejects.toMatchObject({
    rule: "upstream_busy",
    retryAfterSeconds: 30,
    message: expect.stringContaining("NVD_API_KEY"),
  });
});

it("reads the last of NVD's keyword matches, which are the newest", async () => {
  const { api, search } = await setUp();
  api.records = Array.from({ length: 250 }, (_, at) =>
    nvdRecord(`CVE-2026-${1000 + at}`, "A zebra flaw.", scored(at === 0 || at === 249 ? 9 : 1)),
  );
  expect((await search({ query: "zebra", min_cvss: 9 })).data).toMatchObject([{ id: "CVE-2026-1249" }]);
});

it("gives an old copy as stale during an outage", async () => {
  const { api, lookup } = await setUp();
  await lookup(ID);
  after(49 * 60);
  api.fails = () => 503;
  expect((await lookup(ID)).sources[0].status).toBe("stale");
});

it("reads a record that only the CVE Program has yet", async () => {
  const cna = {
    providerMetadata: { shortName: "acme" },
    descriptions: [{ lang: "en", value: "Brand new." }],
    metrics: [{ cvssV4_0: { version: "4.0", baseScore: 9.3, vectorString: "CVSS:4.0/AV:N" } }],
    affected: [{ vendor: "Acme", product: "Tool", versions: [{ version: "< 2.1", status: "affected" }] }],
  };
  const record = {
    cveMetadata: { cveId: "CVE-2026-8888", state: "PUBLISHED", datePublished: "2026-10-01T00:00:00" },
    containers: { cna },
  };
  const { lookup } = await setUp({ VIGIA_CVE_API_URL: await answering({ "/cve/CVE-2026-8888": record }) });
  expect(await lookup("CVE-2026-8888")).toMatchObject({
    cvss: { score: 9.3, source: "acme" },
    affected: [{ fixed: "2.1" }],
    sources: [{ name: "cve.org" }, {}, {}],
  });
  await expect(lookup("CVE-2026-8889")).rejects.toMatchObject({ code: "not_found" });
});

it("asks NVD by keyword only when the mirror finds nothing, filters its answer, and says when it failed", async () => {
  const { api, app, search } = await setUp();
  await loadCves(app);
  await search({ query: "gateway" });
  expect(api.requests).toEqual([]);
  expect((await search({ query: "Zebra" })).data).toMatchObject([{ id: ID }]);
  expect((await search({ query: "zebra", min_cvss: 8 })).data).toEqual([]);
  api.fails = () => 503;
  expect((await search({ query: "zebra" })).sources).toContainEqual(
    expect.objectContaining({ name: "nvd-api", status: "failed" }),
  );
  expect(await runCli(["cve", "search", "zebra"], app.settings.env)).toMatchObject({
    status: 4,
    stdout: expect.stringContaining("unknown"),
  });
});
