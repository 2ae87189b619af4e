import { MINUTE_MS, SECOND_MS } from "../core/limits.ts";
import { Failure, refused } from "../core/problem.ts";
import { prepared } from "../store/prepared.ts";
import type { RateCounter } from "../store/rate-counter.ts";
import type { UserDb } from "../store/user-db.ts";
import { messages } from "./messages.ts";
import { toDollars, toNanos } from "./money.ts";
import { type Month, monthOf } from "./month.ts";
import { usageTables } from "./usage-tables.ts";

/** What a user may spend on models. Null is no limit. */
export interface Allowance {
  /** Dollars in a calendar month. */
  monthly_budget: number | null;
  requests_per_minute: number | null;
}

export interface Allowances {
  of(userId: string): Promise<Allowance>;
  set(userId: string, change: Partial<Allowance>): Promise<void>;
  /** In dollars. */
  spent(userId: string, month: Month): Promise<number>;
  /** Counts one call to a model, or throws. A call that is let in runs to its end, so a budget can be overshot. */
  admit(userId: string): Promise<void>;
}

export function createAllowances(userDb: UserDb, rates: RateCounter, now: () => number = Date.now): Allowances {
  const db = usageTables(userDb);
  const selectStanding = prepared(db, (userId: string) =>
    db
      .selectFrom("users")
      .leftJoin("user_limits", "user_limits.user_id", "users.id")
      .select(["disabled_at", "monthly_budget_nanos", "requests_per_minute"])
      .where("users.id", "=", userId),
  );
  const selectSpent = prepared(db, (userId: string, start: string, end: string) =>
    db
      .selectFrom("usage")
      .select(({ fn }) => fn.sum<number | null>("cost_nanos").as("nanos"))
      .where("user_id", "=", userId)
      .where("at", ">=", start)
      .where("at", "<", end),
  );

  async function standing(userId: string): Promise<{ allowance: Allowance; isDisabled: boolean }> {
    const [row] = await selectStanding(userId);
    const nanos = row?.monthly_budget_nanos ?? null;
    const budget = nanos === null ? null : toDollars(nanos);
    return {
      allowance: { monthly_budget: budget, requests_per_minute: row?.requests_per_minute ?? null },
      isDisabled: Boolean(row?.disabled_at),
    };
  }

  async function spent(userId: string, { start, end }: Month): Promise<number> {
    const [row] = await selectSpent(userId, start, end);
    return toDollars(row?.nanos ?? 0);
  }

  async function checkBudget(userId: string, budget: number): Promise<void> {
    const month = monthOf(now());
    if ((await spent(userId, month)) < budget) return;
    const message = messages.budget_spent({ dollars: budget, month: month.name, renews_on: month.end.slice(0, 10) });
    const retryAfterSeconds = Math.ceil((Date.parse(month.end) - now()) / SECOND_MS);
    throw new Failure("rate_limited", message, { rule: "budget_exhausted", retryAfterSeconds });
  }

  async function checkRate(userId: string, limit: number): Promise<void> {
    const verdict = await rates.take({ bucket: `model_calls:${userId}`, limit, windowMs: MINUTE_MS });
    if (verdict.allowed) return;
    const { retryAfterSeconds } = verdict;
    const message = messages.request_rate({ limit, seconds: retryAfterSeconds });
    throw new Failure("rate_limited", message, { rule: "request_rate", retryAfterSeconds });
  }

  return {
    of: async (userId) => (await standing(userId)).allowance,
    async set(userId, { monthly_budget: budget, requests_per_minute }) {
      const change = {
        monthly_budget_nanos: typeof budget === "number" ? toNanos(budget) : budget,
        requests_per_minute,
      };
      await db
        .insertInto("user_limits")
        .values({ user_id: userId, ...change })
        .onConflict((conflict) => conflict.column("user_id").doUpdateSet(change))
        .execute();
    },
    spent,
    async admit(userId) {
      const { allowance, isDisabled } = await standing(userId);
      // Sign-in has refused such a user already, unless this is a later step of a run that began before.
      if (isDisabled) throw refused("user_disabled", messages.user_disabled());
      if (allowance.monthly_budget !== null) await checkBudget(userId, allowance.monthly_budget);
      if (allowance.requests_per_minute !== null) await checkRate(userId, allowance.requests_per_minute);
    },
  };
}
