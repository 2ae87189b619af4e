import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir } from "../../test/support/temp.ts";
import { rateCounter } from "../store/rate-counter.ts";
import { openSqliteUserDb } from "../store/sqlite-user-db.ts";
import { createAllowances } from "./allowances.ts";
import { createLedger } from "./ledger.ts";
import { monthOf } from "./month.ts";
import { createUsers } from "./users.ts";

const TOKENS = { inputTokens: 1, cachedInputTokens: 0, cacheWriteTokens: 0, outputTokens: 1, reasoningTokens: 0 };
const costing = (dollars: number) => ({ ...TOKENS, costNanos: dollars * 1e9, estimated: false });

async function setUp() {
  const db = await openSqliteUserDb(join(tempDir(), "users.db"));
  onTestFinished(() => db.destroy());
  const clock = { now: Date.parse("2026-12-31T23:59:00Z") };
  const now = () => clock.now;
  const allowances = createAllowances(db, rateCounter(db, now), now);
  const users = createUsers(db);
  const { id } = await users.ensure("ana");
  const ledger = createLedger(db, allowances, now);
  const open = (dollars = 0) => ledger.open({ userId: id, keyId: null, surface: "chat" }, "m", costing(dollars));
  return { id, clock, allowances, users, open };
}

it("renews a budget when the month ends in UTC", async () => {
  const { id, clock, allowances, open } = await setUp();
  await allowances.set(id, { monthly_budget: 5 });
  await (await open()).settle(costing(5));
  await expect(open()).rejects.toMatchObject({ rule: "budget_exhausted", retryAfterSeconds: 60 });
  clock.now += 60_000;
  await expect(open()).resolves.toBeDefined();
});

it("counts a call in flight, and gives it back if the upstream never took it", async () => {
  const { id, clock, allowances, open } = await setUp();
  await allowances.set(id, { monthly_budget: 5 });
  const entry = await open(5);
  await vi.waitFor(async () => expect(await allowances.spent(id, monthOf(clock.now))).toBe(5), { timeout: 20_000 });
  await expect(open()).rejects.toMatchObject({ rule: "budget_exhausted" });
  await entry.settle(null);
  await expect(open()).resolves.toBeDefined();
});

it("changes one limit and keeps the other", async () => {
  const { id, allowances } = await setUp();
  await allowances.set(id, { monthly_budget: 19.99 });
  await allowances.set(id, { requests_per_minute: 2 });
  expect(await allowances.of(id)).toEqual({ monthly_budget: 19.99, requests_per_minute: 2 });
});

it("stops the next step of a user who was disabled in the middle of a run", async () => {
  const { id, users, open } = await setUp();
  await users.setDisabled(id, true);
  await expect(open()).rejects.toMatchObject({ code: "refused", rule: "user_disabled" });
});
