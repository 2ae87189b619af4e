import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { affects, daysAgo, loadOsv, osvRecord, syncOsv, writeOsv } from "../../../test/fakes/osv.ts";
import { testEnv } from "../../../test/support/app.ts";
import { listen } from "../../../test/support/http.ts";
import { tempDir } from "../../../test/support/temp.ts";
import { advisoriesPart } from "../../app/advisories.ts";
import { createApp } from "../../app/app.ts";

const LATER = { modified: daysAgo(5) };
const record = (id: string, fields = {}, ecosystem = "npm") =>
  osvRecord(id, affects(ecosystem, "demo", "0 <2.0.0"), fields);
const newApp = (env = {}, config = "") => createApp(testEnv(env, `[sync]\nretry_waits_seconds = []\n${config}`), "");

async function query(app) {
  const { lookup } = (await app.use(advisoriesPart)).tools;
  return lookup.run({ ecosystem: "npm", name: "demo", version: "1.0" }, { signal: new AbortController().signal });
}
const found = async (app) => (await query(app)).data.map(({ id }) => id);

describe("an archive", () => {
  it("drops a record that was withdrawn or removed, and an older copy does not bring it back", async () => {
    const app = newApp();
    await loadOsv(app, { npm: [record("X-1"), record("X-2"), record("X-3")] });
    expect(await found(app)).toEqual(["X-1", "X-2", "X-3"]);
    await loadOsv(app, { npm: [record("X-1", { ...LATER, withdrawn: "2025-05-01T00:00:00Z" }), record("X-2")] });
    expect(await found(app)).toEqual(["X-2"]);
    expect(await loadOsv(app, { npm: [record("X-1"), record("X-2")] })).toMatchObject([{ status: "unchanged" }]);
    expect(await found(app)).toEqual(["X-2"]);
  });

  it("counts a broken record, keeps its last good copy, and says so in answers", async () => {
    const app = newApp();
    await loadOsv(app, { npm: [record("X-1")] });
    const steps = await loadOsv(app, { npm: [{ id: "X-1", raw: "{" }, { id: "X-2", affected: 7 }, record("X-3")] });
    expect(steps).toMatchObject([{ status: "loaded", records: 1, skipped: 2 }]);
    expect(await found(app)).toEqual(["X-1", "X-3"]);
    expect((await query(app)).sources[0].detail).toMatch(/2 npm records could not be read/);
    expect((await query(app)).sources[0].detail_coded).toEqual({
      code: "osv.records_broken",
      values: { ecosystem: "npm", count: 2 },
    });
    expect(steps[0].message_coded).toMatchObject({
      code: "osv.first_broken_record",
      values: { fault: { code: "osv.record_fault", values: { id: "X-1", cause: { code: "verbatim" } } } },
    });
  });

  it.each(["cut short", "empty"])("that is %s costs neither the old data nor the other ecosystems", async (fault) => {
    const app = newApp();
    await loadOsv(app, { npm: [record("X-1")] });
    const before = (await query(app)).sources[0];
    const folder = await writeOsv({ npm: fault === "empty" ? [] : [record("X-2")], Go: [record("X-3", {}, "Go")] });
    if (fault === "cut short") truncateSync(join(folder, "osv/npm/all.zip"), 100);
    expect((await syncOsv(app, folder)).map(({ status }) => status)).toEqual(["failed", "loaded"]);
    expect(await found(app)).toEqual(["X-1"]);
    expect((await query(app)).sources[0]).toEqual(before);
  });
});

describe("an older export", () => {
  const OLD = { modified: daysAgo(20) };

  it("drops nothing and replaces nothing, however often it is synced, and says so", async () => {
    const app = newApp();
    const withdrawn = { withdrawn: daysAgo(30) };
    // X-3 was imported late, so it is dated before the export that lacks it.
    await loadOsv(app, { npm: [record("X-1"), record("X-2", LATER), record("X-3", OLD), record("X-4", LATER)] });
    const before = (await query(app)).sources[0];
    for (let times = 0; times < 2; times++) {
      const [step] = await loadOsv(app, { npm: [record("X-1", withdrawn), record("X-4", withdrawn)] });
      expect(step).toMatchObject({ status: "unchanged", records: 4, message: expect.stringMatching(/is older/) });
      expect(step.message_coded).toEqual({
        code: "osv_sync.older_export",
        values: { export_date: daysAgo(10).slice(0, 10), mirror_date: daysAgo(5).slice(0, 10) },
      });
      expect(await found(app)).toEqual(["X-1", "X-2", "X-3", "X-4"]);
    }
    expect((await query(app)).sources[0]).toEqual(before);
  });

  it("is seen as older when all that it has is unchanged", async () => {
    const app = newApp();
    await loadOsv(app, { npm: [record("X-1"), record("X-2", LATER)] });
    expect((await loadOsv(app, { npm: [record("X-1")] }))[0].message).toMatch(/is older/);
    expect(await found(app)).toEqual(["X-1", "X-2"]);
  });

  it("does not bring back what a newer one dropped, but adds what the mirror never had", async () => {
    const app = newApp();
    await loadOsv(app, { npm: [record("X-1"), record("X-2")] });
    expect((await loadOsv(app, { npm: [record("X-1", LATER)] }))[0].message).toBeUndefined();
    await loadOsv(app, { npm: [record("X-1"), record("X-2"), record("X-3")] });
    expect(await found(app)).toEqual(["X-1", "X-3"]);
    await loadOsv(app, { npm: [record("X-1", LATER), record("X-2")] });
    expect(await found(app)).toEqual(["X-1", "X-2"]);
  });

  it("is not made of every later export by one record dated in the future", async () => {
    const app = newApp();
    await loadOsv(app, { npm: [record("X-1"), record("X-2", { modified: daysAgo(-900) })] });
    expect((await query(app)).sources[0].as_of).toBe(daysAgo(10));
    await loadOsv(app, { npm: [record("X-1", LATER)] });
    expect(await found(app)).toEqual(["X-1"]);
  });
});

describe("the age of the data", () => {
  it.each([
    ["npm", 29, "ok"],
    ["npm", 35, "stale"],
    ["Pub", 200, "ok"],
    ["Pub", 400, "stale"],
  ])("makes %s, whose newest record is %i days old, %s", async (ecosystem, days, status) => {
    const app = newApp();
    await loadOsv(app, { [ecosystem]: [record("X-1", { modified: daysAgo(days) }, ecosystem)] });
    expect((await app.use(advisoriesPart)).sources()).toMatchObject([{ status, as_of: daysAgo(days) }]);
  });
});

describe("the bucket", () => {
  async function bucket(records, config = '[osv]\necosystems = ["npm"]') {
    const folder = await writeOsv(records);
    const failing = new Set();
    const server = await listen(({ url }, response) => {
      const path = join(folder, decodeURIComponent(url));
      if (failing.has(url)) response.writeHead(503).end();
      else if (existsSync(path)) response.end(readFileSync(path));
      else response.writeHead(404).end();
    });
    onTestFinished(server.close);
    return { folder, failing, server, app: newApp({ VIGIA_OSV_BUCKET_URL: `${server.url}/osv` }, config) };
  }

  it("is asked only for what changed, even a record dated before the last sync's newest", async () => {
    const { app, folder, server } = await bucket({ npm: [record("X-1", LATER)] });
    await syncOsv(app);
    await writeOsv({ npm: [record("X-1", LATER), record("X-2")] }, folder);
    server.requests.length = 0;
    await syncOsv(app);
    expect(server.requests).toEqual(["GET /osv/npm/modified_id.csv", "GET /osv/npm/X-2.json"]);
    expect(await found(app)).toEqual(["X-1", "X-2"]);
    expect(await syncOsv(app)).toMatchObject([{ status: "unchanged" }]);
  });

  it("is asked again for a record whose file lagged behind the index", async () => {
    const { app, folder } = await bucket({ npm: [record("X-1")] });
    await syncOsv(app);
    const update = { npm: [record("X-1", { ...LATER, withdrawn: "2025-01-02T00:00:00Z" })] };
    await writeOsv(update, folder);
    writeFileSync(join(folder, "osv/npm/X-1.json"), JSON.stringify(record("X-1")));
    await syncOsv(app);
    await writeOsv(update, folder);
    await syncOsv(app);
    expect(await found(app)).toEqual([]);
  });

  it("is said to be older than the mirror when its index has gone back", async () => {
    const { app, folder } = await bucket({ npm: [record("X-1", LATER)] });
    await syncOsv(app);
    await writeOsv({ npm: [record("X-1")] }, folder);
    expect(await syncOsv(app)).toMatchObject([
      { status: "unchanged", message_coded: { code: "osv_sync.older_export" } },
    ]);
  });

  it("loses no change when an update fails", async () => {
    const { app, folder, failing } = await bucket({ npm: [record("X-1")] });
    await syncOsv(app);
    await writeOsv({ npm: [record("X-1"), record("X-2"), record("X-3", LATER)] }, folder);
    failing.add("/osv/npm/X-2.json");
    expect(await syncOsv(app)).toMatchObject([{ status: "failed" }]);
    failing.clear();
    await syncOsv(app);
    expect(await found(app)).toEqual(["X-1", "X-2", "X-3"]);
  });

  it("falls back on the archive where single records are not served", async () => {
    const { app, folder } = await bucket({ npm: [record("X-1")] });
    await syncOsv(app);
    await writeOsv({ npm: [record("X-1"), record("X-2")] }, folder);
    rmSync(join(folder, "osv/npm/X-2.json"));
    await syncOsv(app);
    expect(await found(app)).toEqual(["X-1", "X-2"]);
  });

  it("gives no distribution unless it is chosen, while --from gives all that it has", async () => {
    const records = { npm: [record("X-1")], Debian: [record("X-2", {}, "Debian:12")] };
    const loaded = (steps) => steps.filter(({ status }) => status === "loaded").map(({ item }) => item);
    expect(loaded(await syncOsv((await bucket(records, "")).app))).toEqual(["npm"]);
    const { app, server } = await bucket(records, '[osv]\necosystems = ["languages", "debian"]');
    expect(loaded(await syncOsv(app))).toEqual(["npm", "Debian"]);
    expect((await syncOsv(newApp(), server.url)).map(({ item }) => item)).toEqual(["npm", "Debian"]);
  });

  it("can be saved for a closed network", async () => {
    const downloadTo = tempDir();
    await syncOsv((await bucket({ npm: [record("X-1")] })).app, undefined, { downloadTo });
    const closed = newApp();
    await syncOsv(closed, downloadTo);
    expect(await found(closed)).toEqual(["X-1"]);
  });
});
