import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { testEnv } from "../../test/support/app.ts";
import { runCli } from "../../test/support/cli.ts";
import { tempDir } from "../../test/support/temp.ts";
import { rateCounter } from "./rate-counter.ts";
import { openMirror, Sqlite } from "./sqlite.ts";
import { withSyncLock } from "./sync-lock.ts";
import { openUserDb } from "./user-db.ts";

const newPath = () => join(tempDir(), "test.db");

it("lets exactly the limit through, counts a repeated member once, and frees a place when the window moves", async () => {
  let now = 0;
  const rates = rateCounter(await openUserDb(newPath()), () => now);
  const take = (member?: string) => rates.take({ bucket: "b", member, limit: 5, windowMs: 60_000 });
  await take("first");
  now = 10_000;
  const verdicts = await Promise.all(Array.from({ length: 20 }, () => take()));
  expect(verdicts.filter(({ allowed }) => allowed)).toHaveLength(4);
  expect(await take()).toEqual({ allowed: false, retryAfterSeconds: 50 });
  expect(await take("first")).toEqual({ allowed: true });
  now = 60_000;
  expect([(await take()).allowed, (await take()).allowed]).toEqual([true, false]);
});

it("migrates once when several processes start together", async () => {
  const env = testEnv();
  const runs = await Promise.all([1, 2, 3, 4].map((index) => runCli(["keys", "create", `key ${index}`], env)));
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0]);
  expect((await runCli(["keys", "list", "--json"], env)).json.total).toBe(4);
});

it("refuses a user database from a newer release, untouched", async () => {
  const path = newPath();
  await (await openUserDb(path)).destroy();
  const db = new Sqlite(path);
  db.run("INSERT INTO kysely_migration VALUES ('999-future', '')");
  db.close();
  const before = readFileSync(path);
  await expect(openUserDb(path)).rejects.toMatchObject({ rule: "newer_format" });
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("upgrades an older mirror with its rows, and refuses a newer one", () => {
  const path = newPath();
  const steps = ["CREATE TABLE t (a); INSERT INTO t VALUES (1)", "ALTER TABLE t ADD b DEFAULT 2"];
  openMirror(path, steps.slice(0, 1)).close();
  expect(openMirror(path, steps).all("SELECT * FROM t")).toEqual([{ a: 1, b: 2 }]);
  expect(() => openMirror(path, steps.slice(0, 1))).toThrow(/newer release/);
});

it("lets one sync at a time hold a mirror", async () => {
  const path = newPath();
  await withSyncLock(path, () =>
    expect(withSyncLock(path, async () => {})).rejects.toMatchObject({ rule: "sync_running" }),
  );
  expect(await withSyncLock(path, async () => "free again")).toBe("free again");
});
