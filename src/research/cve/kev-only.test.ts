import { expect, it } from "vitest";
import {
  affecting,
  cpeMatch,
  kevEntry,
  loadCves,
  nvdRecord,
  SAMPLE_FEEDS,
  scored,
  syncCves,
  writeFeeds,
} from "../../../test/fakes/cve-feeds.ts";
import { fakeNvdApi, serveFolder } from "../../../test/fakes/cve-sources.ts";
import { testApp, testEnv } from "../../../test/support/app.ts";
import { runCli } from "../../../test/support/cli.ts";
import { cvePart } from "../../app/cve.ts";
import { openMirror } from "../../store/sqlite.ts";
import { idOf, keyOf } from "./id.ts";
import { MIRROR_FORMAT } from "./mirror/format.ts";
import { CveQuery } from "./search/query.ts";

const ID = "CVE-2023-0042";
const ENTRY = kevEntry(ID, {
  vendorProject: "Initech",
  product: "Remote Stapler",
  vulnerabilityName: "Initech Remote Stapler Authentication Bypass",
  shortDescription: "The setup wizard can be run again by anyone.",
  notes: "Patch: https://initech.example/kb/1, https://initech.example/kb/2 ; https://initech.example/kb/1",
  cwes: ["CWE-288", "NVD-CWE-noinfo"],
});
const RECORD = nvdRecord(ID, "A path is not checked.", {
  ...scored(10),
  ...affecting(cpeMatch("initech:remote_stapler", { versionEndExcluding: "3" })),
});
const BY_KEV = [{ query: "wizard" }, { cwe: "CWE-288" }, { vendor: "initech" }, { query: "stapler", kev: true }];

async function installation(overrides = {}) {
  const app = await testApp(testEnv(overrides));
  const { cves } = await app.use(cvePart);
  function inMirror(work, steps = MIRROR_FORMAT) {
    const db = openMirror(app.path("mirrors", "cve.db"), steps);
    try {
      return work(db);
    } finally {
      db.close();
    }
  }
  return {
    app,
    inMirror,
    lookup: (id) => cves.lookup(id, new AbortController().signal),
    find: async (query) => (await cves.searchAll(CveQuery.parse(query))).data.map(({ id }) => id),
    labels: () => inMirror((db) => db.all("SELECT label FROM product_name WHERE vendor = 'initech'")),
  };
}

const findEach = async (queries, find) => (await Promise.all(queries.map(find))).flat();

it("finds a KEV entry by its own words until the record arrives", async () => {
  const { app, find, labels } = await installation();
  await loadCves(app, { ...SAMPLE_FEEDS, kev: [ENTRY] });
  await loadCves(app, { epss: { [ID]: 0.9 } });
  expect(await findEach([...BY_KEV, { product: "initech:remote_stapler" }], find)).toEqual([ID, ID, ID, ID, ID]);
  expect([await find({ min_cvss: 0, kev: true }), labels()]).toEqual([[], [{ label: "Initech:Remote Stapler" }]]);

  await loadCves(app, { nvd: { 2023: [RECORD] } });
  expect(await Promise.all(BY_KEV.map(find))).toEqual([[], [], [ID], [ID]]);
  expect([await find({ min_cvss: 0, kev: true }), labels()]).toEqual([[ID], [{ label: "initech:remote_stapler" }]]);
});

it("forgets all of an entry that leaves KEV", async () => {
  const { app, find, labels, lookup } = await installation();
  await loadCves(app, { ...SAMPLE_FEEDS, kev: [ENTRY] });
  await loadCves(app, { kev: [] });
  expect([await findEach(BY_KEV, find), labels()]).toEqual([[], []]);
  await expect(lookup(ID)).rejects.toMatchObject({ code: "unavailable" });
});

it("lists a rejected CVE for as long as KEV does", async () => {
  const { app, find } = await installation();
  await loadCves(app, { nvd: { 2023: [nvdRecord(ID, "A duplicate.", { vulnStatus: "Rejected" })] }, kev: [ENTRY] });
  expect(await find({ query: "stapler" })).toEqual([ID]);
  await loadCves(app, { kev: [] });
  expect(await find({})).toEqual([]);
});

it("opens it offline, saying that NVD's part is unknown", async () => {
  const { app } = await installation();
  await loadCves(app, { ...SAMPLE_FEEDS, kev: [ENTRY] });
  const { status, json } = await runCli(["cve", ID, "--json"], app.settings.env);
  expect(status).toBe(0);
  expect(json).toMatchObject({
    status: "KEV only, NVD unknown",
    description: "The setup wizard can be run again by anyone.",
    cwes: [{ id: "CWE-288" }],
    references: [{ url: "https://initech.example/kb/1" }, { url: "https://initech.example/kb/2" }],
    kev: { due_date: "2024-04-22" },
    sources: [{ name: "nvd", status: "missing", detail: expect.stringContaining("its record is unknown") }, {}, {}],
  });
});

it("asks NVD first, and falls back on KEV when NVD fails or has no record", async () => {
  const api = await fakeNvdApi([RECORD]);
  const { app, lookup } = await installation({ VIGIA_NVD_API_URL: api.url });
  await loadCves(app, { kev: [ENTRY, kevEntry("CVE-2023-0043")] });
  api.fails = () => 503;
  expect((await lookup(ID)).sources[0].status).toBe("failed");
  api.fails = () => undefined;
  expect(await lookup(ID)).toMatchObject({ cvss: { score: 10 }, sources: [{ status: "ok" }, {}, {}] });
  expect((await lookup("CVE-2023-0043")).sources[0].detail_coded?.code).toBe("cve.kev_ahead_of_nvd");
  await expect(lookup("CVE-2023-0044")).rejects.toMatchObject({ code: "not_found" });
});

it("opens it before the first sync, from a catalogue whose own date counts", async () => {
  const site = await serveFolder(writeFeeds({ kev: [ENTRY], date: "2024-04-01T00:00:00Z" }));
  const { lookup } = await installation({ VIGIA_KEV_FEEDS_URL: `${site.url}/kev` });
  expect((await lookup(ID)).sources.map(({ status }) => status)).toEqual(["missing", "missing", "stale"]);
});

it("finds the entries of a mirror in the first format, before a sync and after it", async () => {
  const { app, inMirror, find, lookup, labels } = await installation();
  const entry = { date_added: "2024-04-01", name: "A Bypass", vendor: "Initech", product: "Remote Stapler" };
  inMirror(
    (db) => {
      const loaded = JSON.stringify({ fetched_at: new Date().toISOString() });
      db.run("INSERT INTO state VALUES ('nvd', ?1), ('kev', ?1)", loaded);
      db.run("INSERT INTO epss VALUES (?, 0.37, 0.9)", keyOf(ID));
      db.run("INSERT INTO kev VALUES (?, 'initech', 'remotestapler', '', 0, ?)", keyOf(ID), JSON.stringify(entry));
    },
    MIRROR_FORMAT.slice(0, 1),
  );
  expect([await find({ query: "stapler bypass" }), labels()]).toEqual([[ID], [{ label: "Initech:Remote Stapler" }]]);
  expect((await lookup(ID)).description).toBe("A Bypass");
  await loadCves(app, { kev: [ENTRY] });
  expect(await findEach(BY_KEV, find)).toEqual([ID, ID, ID, ID]);
});

it("reads unchanged NVD files once more after an earlier release has read them", async () => {
  const { app, inMirror } = await installation();
  const folder = writeFeeds({ nvd: SAMPLE_FEEDS.nvd });
  await syncCves(app, folder);
  inMirror((db) => db.run("DELETE FROM state WHERE name = 'nvd_readings'"));
  expect(await syncCves(app, folder)).toMatchObject([{ status: "loaded", records: 3 }]);
  expect(await syncCves(app, folder)).toMatchObject([{ status: "unchanged" }]);
});

it.each(["CVE-1999-0001", "CVE-2024-0999", "CVE-2026-12345678"])("gets %s back from its key", (id) => {
  expect(idOf(keyOf(id)!)).toBe(id);
});
