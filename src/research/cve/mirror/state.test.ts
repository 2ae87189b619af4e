import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { loadCves, SAMPLE_FEEDS, syncCves, writeFeeds } from "../../../../test/fakes/cve-feeds.ts";
import { testApp, testEnv } from "../../../../test/support/app.ts";
import { runCli } from "../../../../test/support/cli.ts";
import { cvePart } from "../../../app/cve.ts";
import { DAY_MS } from "../../../core/limits.ts";
import { openMirrorReader } from "./reader.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
const sourcesOf = async (app) => (await app.use(cvePart)).sources();

it.each([
  [3, ["ok", "ok", "ok"]],
  [6, ["stale", "stale", "ok"]],
  [15, ["stale", "stale", "ok"]],
  [17, ["stale", "stale", "stale"]],
])("data of %i days ago that was loaded today is %j", async (days, statuses) => {
  const app = await testApp(testEnv());
  await loadCves(app, { ...SAMPLE_FEEDS, date: daysAgo(days) });
  expect((await sourcesOf(app)).map(({ status }) => status)).toEqual(statuses);
});

it("says that the data is old, and of when, in a look-up and in the doctor's report", async () => {
  const [env, date] = [testEnv(), daysAgo(670)];
  await loadCves(await testApp(env), { ...SAMPLE_FEEDS, date });
  const { status, stdout } = await runCli(["cve", "CVE-2024-1002"], env);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`not listed as of ${date.slice(0, 10)}`)]);
  expect(stdout).toMatch(/kev\s+STALE.*epss, kev: The data itself is old/s);
  expect((await runCli(["doctor", "--json"], env)).stdout).toContain(
    `Its data is of ${date.slice(0, 10)}. The data itself is old.`,
  );
});

it("dates a copy without .meta files by its newest record", async () => {
  const [app, folder] = [await testApp(testEnv()), writeFeeds(SAMPLE_FEEDS)];
  rmSync(join(folder, "nvd/nvdcve-2.0-2024.meta"));
  await syncCves(app, folder);
  expect((await sourcesOf(app))[0]).toMatchObject({ status: "stale", as_of: "2024-03-02T10:00:00.000Z" });
});

it("is stale after a sync under a clock that ran ahead, until the next sync", async () => {
  const [app, folder] = [await testApp(testEnv()), writeFeeds(SAMPLE_FEEDS)];
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 30 * DAY_MS });
  await syncCves(app, folder).finally(() => vi.useRealTimers());
  for (const source of await sourcesOf(app))
    expect(source).toMatchObject({ status: "stale", detail: expect.stringContaining("in the future") });
  await syncCves(app, folder);
  expect((await sourcesOf(app)).map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
});

it("tells a first sync that did not finish from a copy that has only some years", async () => {
  const app = await testApp(testEnv());
  const reader = openMirrorReader(app.path("mirrors", "cve.db"), DAY_MS);
  onTestFinished(reader.close);
  const feeds = { nvd: { ...SAMPLE_FEEDS.nvd, 2023: [] } };
  const folder = writeFeeds(feeds);
  writeFileSync(join(folder, "nvd/nvdcve-2.0-2023.json.gz"), "cut short");
  await syncCves(app, folder);
  expect(reader.view().unfinished?.code).toBe("cve.first_sync_unfinished");
  await loadCves(app, feeds);
  expect(reader.view().unfinished).toBeUndefined();
});
