import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  kevBody,
  kevEntry,
  loadCves,
  nvdRecord,
  SAMPLE_FEEDS,
  syncCves,
  writeFeeds,
} from "../../../../test/fakes/cve-feeds.ts";
import { fakeNvdApi, serveFolder } from "../../../../test/fakes/cve-sources.ts";
import { testApp, testEnv } from "../../../../test/support/app.ts";
import { runCli, startCli } from "../../../../test/support/cli.ts";
import { listen } from "../../../../test/support/http.ts";
import { tempDir } from "../../../../test/support/temp.ts";
import { cvePart } from "../../../app/cve.ts";
import { feedYears } from "../mirror/state.ts";
import { CveQuery } from "../search/query.ts";

const NO_WAITS = "[sync]\nretry_waits_seconds = [0]";
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
const changed = (id, text, days) => nvdRecord(id, text, { lastModified: daysAgo(days).replace("Z", "") });
const outcomes = (steps) => steps.map(({ source, item, status }) => `${source} ${item} ${status}`);

async function installation(overrides = {}) {
  const app = await testApp(testEnv(overrides, NO_WAITS));
  const { cves } = await app.use(cvePart);
  return {
    app,
    cves,
    lookup: (id) => cves.lookup(id, new AbortController().signal),
    find: async (query) => (await cves.searchAll(CveQuery.parse(query))).data.map(({ id }) => id),
  };
}

it("loads KEV, EPSS and the newest years first, and later fetches only what changed", async () => {
  const folder = writeFeeds({
    ...SAMPLE_FEEDS,
    nvd: { 2023: [nvdRecord("CVE-2023-0001", "Old.")], ...SAMPLE_FEEDS.nvd },
  });
  const site = await serveFolder(folder);
  const { app, find } = await installation();
  expect(outcomes(await syncCves(app, site.url))).toEqual([
    "kev catalogue loaded",
    "epss scores loaded",
    "nvd 2024 loaded",
    "nvd 2023 loaded",
  ]);

  writeFeeds({ nvd: { 2023: [nvdRecord("CVE-2023-0001", "Reworded under the same date.")] } }, folder);
  site.requests.length = 0;
  await syncCves(app, site.url);
  expect(site.requests.filter((request) => request.endsWith("json.gz"))).toEqual(["GET /nvd/nvdcve-2.0-2023.json.gz"]);
  expect([await find({ query: "reworded" }), await find({ query: "old" })]).toEqual([["CVE-2023-0001"], []]);
});

it("keeps a record from being replaced by an older copy, and counts a broken one without losing the rest", async () => {
  const { app, lookup } = await installation();
  await loadCves(app, { nvd: { 2024: [changed("CVE-2024-0001", "Later.", 1)] } });
  const steps = await loadCves(app, {
    nvd: { modified: [changed("CVE-2024-0001", "Earlier.", 2), { id: 5 }, changed("CVE-2024-0002", "Fine.", 2)] },
  });
  expect(steps).toMatchObject([{ status: "loaded", records: 2, skipped: 1 }]);
  expect((await lookup("CVE-2024-0001")).description).toBe("Later.");
});

it("follows KEV's removals and EPSS's moves in search, and refuses older copies of them", async () => {
  const { app, find, lookup } = await installation();
  await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(2) });
  await loadCves(app, { epss: { "CVE-2024-1001": 0.001, "CVE-2024-1003": 0.9 }, kev: [kevEntry("CVE-2024-1002")] });
  await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(2) });
  expect(await find({ query: "remote" })).toEqual(["CVE-2024-1003", "CVE-2024-1001"]);
  expect(await find({ kev: true })).toEqual(["CVE-2024-1002"]);
  expect(await lookup("CVE-2024-1002")).toMatchObject({ epss: null });
});

it("takes other scores under the same date", async () => {
  const { app, lookup } = await installation();
  await loadCves(app, SAMPLE_FEEDS);
  await loadCves(app, { epss: { "CVE-2024-1001": 0.5 } });
  expect((await lookup("CVE-2024-1001")).epss?.score).toBe(0.5);
});

it("gives the code and values of a damaged file's fault, and of the years that are lacking", async () => {
  const { app, cves } = await installation();
  const folder = writeFeeds(SAMPLE_FEEDS);
  writeFileSync(join(folder, "kev/known_exploited_vulnerabilities.json"), JSON.stringify({ ...kevBody([]), count: 3 }));
  expect((await syncCves(app, folder))[0]).toMatchObject({
    message: "Cannot be loaded: it declares 3 entries and has 0. Fetch it again.",
    message_coded: {
      code: "cve_sync.unreadable",
      values: { cause: { code: "cve.kev_count_wrong", values: { declared: 3, found: 0 } } },
    },
  });
  expect(cves.sources().map(({ detail_coded }) => detail_coded)).toEqual([
    { code: "cve.years_missing", values: { years: ["2002-2023", expect.stringMatching(/^2025/)] } },
    undefined,
    { code: "cve.never_loaded", values: {} },
  ]);
});

describe("a damaged file is reported, and costs nothing that was loaded", () => {
  const NVD = "nvd/nvdcve-2.0-2024.json.gz";
  const EPSS = "epss/epss_scores-current.csv.gz";
  const KEV = "kev/known_exploited_vulnerabilities.json";
  it.each([
    ["a cut gzip", NVD, (bytes) => bytes.subarray(0, bytes.length - 20)],
    ["cut JSON", NVD, (bytes) => gzipSync(gunzipSync(bytes).subarray(0, -30))],
    ["a wrong checksum", NVD, (bytes) => gzipSync(gunzipSync(bytes).toString().replace("Newer", "Other"))],
    ["an error page", NVD, () => "<html>503</html>"],
    ["a cut EPSS", EPSS, (bytes) => bytes.subarray(0, bytes.length - 9)],
    ["an EPSS row out of range", EPSS, (bytes) => gzipSync(`${gunzipSync(bytes)}CVE-2024-0002,7,1\n`)],
    [
      "a KEV with local dates",
      KEV,
      () => JSON.stringify(kevBody([kevEntry("CVE-2024-1002", { dateAdded: "1/4/2024" })])),
    ],
    ["a KEV with entries missing", KEV, () => JSON.stringify({ ...kevBody([]), count: 3 })],
  ])("%s", async (_, file, damage) => {
    const { app, lookup } = await installation();
    await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(2) });
    const before = await lookup("CVE-2024-1001");
    const update = {
      nvd: { nvd: { 2024: [changed("CVE-2024-1001", "Newer.", 0)] } },
      epss: { epss: { "CVE-2024-1001": 0.5 } },
      kev: { kev: [] },
    };
    const folder = writeFeeds(update[file.split("/")[0]]);
    writeFileSync(join(folder, file), damage(readFileSync(join(folder, file))));
    expect(await syncCves(app, folder)).toMatchObject([
      { status: "failed", message: expect.stringContaining("Cannot be loaded") },
    ]);
    expect(await lookup("CVE-2024-1001")).toEqual(before);
  });
});

it("reads files that a browser unpacked or that have no .meta", async () => {
  const folder = writeFeeds(SAMPLE_FEEDS);
  const file = join(folder, "nvd/nvdcve-2.0-2024.json");
  writeFileSync(file, gunzipSync(readFileSync(`${file}.gz`)));
  for (const name of [`${file}.gz`, file.replace(".json", ".meta")]) rmSync(name);
  const { app, find } = await installation();
  await syncCves(app, folder);
  expect(await find({})).toHaveLength(3);
});

it("checks the free space before it loads anything", async () => {
  const folder = writeFeeds(SAMPLE_FEEDS);
  const meta = join(folder, "nvd/nvdcve-2.0-2024.meta");
  writeFileSync(meta, readFileSync(meta, "utf8").replace(/size:\d+/, `size:${1e18}`));
  await expect(syncCves((await installation()).app, folder)).rejects.toMatchObject({ rule: "disk_full" });
});

it("announces sizes only where it knows them", async () => {
  const folder = writeFeeds(SAMPLE_FEEDS);
  async function notices() {
    const events = [];
    await syncCves((await installation()).app, folder, { report: (event) => events.push(event) });
    return events.filter(({ type }) => type === "notice").map(({ message }) => message);
  }
  expect(await notices()).toEqual([expect.stringMatching(/^NVD: 1 file to read \([1-9].*They need about [1-9]/)]);
  const meta = join(folder, "nvd/nvdcve-2.0-2024.meta");
  writeFileSync(meta, readFileSync(meta, "utf8").replace(/^(gzS|s)ize:.*/gm, ""));
  expect(await notices()).toEqual(["NVD: 1 file to read."]);
});

it("points to CISA's other copy of KEV when its site refuses, in a sync and in a look-up", async () => {
  const site = await listen((_, response) => response.writeHead(403).end());
  onTestFinished(site.close);
  const { app, lookup } = await installation({ VIGIA_KEV_FEEDS_URL: site.url });
  await loadCves(app, { nvd: SAMPLE_FEEDS.nvd });
  const remedy = expect.stringMatching(/HTTP 403.*VIGIA_KEV_FEEDS_URL=https:/);
  expect(await syncCves(app)).toMatchObject([{ status: "failed", message: remedy }]);
  expect((await lookup("CVE-2024-1001")).sources[2]).toMatchObject({ status: "failed", detail: remedy });
});

describe("NVD's API", () => {
  it.each([
    [6, 1],
    [6, 2],
    [3, 1],
    [3, 2],
  ])("misses none of %i changes when %i leave the window between two pages", async (count, leaving) => {
    const records = Array.from({ length: count }, (_, n) => changed(`CVE-2025-000${n}`, "Fresh.", 1));
    const api = await fakeNvdApi(records, { pageSize: 2 });
    const { app, find } = await installation({ VIGIA_NVD_API_URL: api.url });
    await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(4) });
    api.fails = (query) => {
      if (query.get("startIndex") !== "0") api.records = records.slice(leaving);
    };
    await syncCves(app);
    expect(await find({ query: "fresh" })).toHaveLength(count);
  });

  it("does not move the time up to which the mirror is complete past a page that failed", async () => {
    const api = await fakeNvdApi(
      [1, 2, 3, 4, 5, 6].map((n) => changed(`CVE-2025-000${n}`, "Fresh.", 3 - n / 3)),
      { pageSize: 2 },
    );
    const { app, cves, find } = await installation({ VIGIA_NVD_API_URL: api.url, NVD_API_KEY: "k" });
    await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(4) });
    const [before] = cves.sources();

    api.fails = (query) => (query.get("startIndex") === "2" ? 503 : undefined);
    expect(outcomes(await syncCves(app))).toEqual(["nvd changes failed"]);
    expect(cves.sources()[0]).toEqual(before);

    api.fails = () => undefined;
    expect(outcomes(await syncCves(app))).toEqual(["nvd changes loaded"]);
    expect(await find({ query: "fresh" })).toHaveLength(6);
    expect(cves.sources()[0].as_of > before.as_of).toBe(true);
    expect(new Set(api.keys)).toEqual(new Set(["k"]));
  });

  it("repairs a gap of more than a year, in windows that it accepts", async () => {
    const api = await fakeNvdApi(
      [390, 250, 130, 1].map((days) => changed(`CVE-2025-1${String(days).padStart(3, "0")}`, "Fresh.", days)),
    );
    const { app, find } = await installation({ VIGIA_NVD_API_URL: api.url });
    await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(400) });
    await syncCves(app);
    expect(await find({ query: "fresh" })).toHaveLength(4);
  });

  it("is all that a routine update asks of NVD, and gives way to the feeds when it fails", async () => {
    const everyYear = Object.fromEntries(["modified", ...feedYears()].map((name) => [name, []]));
    const folder = writeFeeds({ ...SAMPLE_FEEDS, nvd: { ...everyYear, ...SAMPLE_FEEDS.nvd } });
    const [site, api] = [await serveFolder(folder), await fakeNvdApi([])];
    const feedUrls = Object.fromEntries(
      ["nvd", "epss", "kev"].map((name) => [`VIGIA_${name.toUpperCase()}_FEEDS_URL`, `${site.url}/${name}`]),
    );
    const { app, find } = await installation({ ...feedUrls, VIGIA_NVD_API_URL: api.url });
    await syncCves(app);
    expect(outcomes(await syncCves(app))).toEqual([
      "kev catalogue unchanged",
      "epss scores unchanged",
      "nvd changes unchanged",
    ]);

    api.fails = () => 503;
    writeFeeds({ nvd: { modified: [changed("CVE-2025-0001", "Fresh.", 0)] } }, folder);
    expect(outcomes(await syncCves(app))).not.toContainEqual(expect.stringContaining("failed"));
    expect(await find({ query: "fresh" })).toHaveLength(1);
  });
});

it("carries the feeds into a closed network, leaving the first mirror alone", async () => {
  const [site, copy, env] = [await serveFolder(writeFeeds(SAMPLE_FEEDS)), tempDir(), testEnv()];
  expect((await runCli(["sync", "cve", "--from", site.url, "--download-to", copy], env)).status).toBe(0);
  expect((await runCli(["cve", "CVE-2024-1001"], env)).status).toBe(4);
  expect((await runCli(["sync", "--from", copy], env)).status).toBe(0);
  expect((await runCli(["cve", "CVE-2024-1001", "--json"], env)).json).toMatchObject({
    epss: { score: 0.94321 },
    kev: { ransomware: "known" },
  });
});

it("answers during a sync, and keeps the last good data when the sync is killed", async () => {
  const { app, lookup, find } = await installation();
  await loadCves(app);
  const many = Array.from({ length: 16_000 }, (_, index) =>
    changed(`CVE-2024-${1000 + index}`, `Rewritten ${"x".repeat(3000)}`, 0),
  );
  const folder = writeFeeds({ nvd: { 2024: many } });
  const { child, ended } = await startCli(["sync", "cve", "--from", folder], app.settings.env);
  // Pages spill into the log only in the middle of the file's transaction.
  await expect
    .poll(() => readFileSync(app.path("mirrors", "cve.db-wal")).length, { timeout: 100_000, interval: 10 })
    .toBeGreaterThan(0);
  child.kill("SIGSTOP");
  expect((await lookup("CVE-2024-1001")).cvss?.score).toBe(9.8);
  child.kill("SIGKILL");
  await ended;
  expect(await find({})).toHaveLength(3);
  expect(outcomes(await syncCves(app, folder))).toEqual(["nvd 2024 loaded"]);
});

it("refuses to download into a place that cannot be a folder", async () => {
  const from = writeFeeds(SAMPLE_FEEDS);
  const file = join(from, "kev/known_exploited_vulnerabilities.json");
  const { status, stderr } = await runCli(["sync", "cve", "--from", from, "--download-to", file], testEnv());
  expect([status, stderr]).toEqual([2, expect.stringContaining("--download-to needs a folder")]);
});
