import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { tempDir } from "../../test/support/temp.ts";
import { rateCounter } from "./rate-counter.ts";
import { openMirror, openSqlite, Sqlite } from "./sqlite.ts";
import { openSqliteUserDb } from "./sqlite-user-db.ts";
import { withSyncLock } from "./sync-lock.ts";
import { unflushed } from "./user-db.ts";

const newPath = () => join(tempDir(), "test.db");

it("refuses a user database from a newer release, untouched", async () => {
  const path = newPath();
  await (await openSqliteUserDb(path)).destroy();
  const db = new Sqlite(path);
  db.run("INSERT INTO kysely_migration VALUES ('999-future', '')");
  db.close();
  const before = readFileSync(path);
  await expect(openSqliteUserDb(path)).rejects.toMatchObject({ rule: "newer_format" });
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("has the disk confirm each commit of user data, also after counting a rate", async () => {
  const FULL = 2;
  const db = await openSqliteUserDb(newPath());
  const level = async (view = db) => (await sql`pragma synchronous`.execute(view)).rows[0].synchronous;
  expect(await level()).toBe(FULL);
  for (let round = 0; round < 2; round++) {
    expect(await unflushed(db, level)).toBeLessThan(FULL);
    await rateCounter(db).take({ bucket: "any", limit: 1, windowMs: 1000 });
    expect(await level()).toBe(FULL);
  }
  await db.destroy();
});

it("makes a user database that only its owner can read, whatever the folder allows", async () => {
  const path = newPath();
  const db = await openSqliteUserDb(path);
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  await db.destroy();
});

it("waits for another process that is creating the same database", async () => {
  const path = newPath();
  const creating = `const db = new (require("@photostructure/sqlite").DatabaseSync)(process.argv[1]);
    db.exec("BEGIN IMMEDIATE"); console.log("locked"); setTimeout(() => db.close(), 300)`;
  const other = spawn(process.execPath, ["-e", creating, path], { cwd: import.meta.dirname });
  await once(other.stdout, "data");
  const db = openSqlite(path);
  expect(db.get("PRAGMA journal_mode")).toEqual({ journal_mode: "wal" });
  db.close();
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
