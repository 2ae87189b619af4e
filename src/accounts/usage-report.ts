import { parseInput } from "../core/input.ts";
import { refused } from "../core/problem.ts";
import { OPERATOR_ID } from "../core/tool.ts";
import type { UserDb } from "../store/user-db.ts";
import { messages } from "./messages.ts";
import { toDollars } from "./money.ts";
import { type Month, monthOf, parseMonth } from "./month.ts";
import { type Totals, UsageQuery, type UsageReport } from "./usage.ts";
import { type UsageDb, usageTables } from "./usage-tables.ts";
import { createUsers } from "./users.ts";

type Row = UsageReport["data"][number];

/** A month of the ledger by user, key, model and surface. The operator sees everyone, and a user only themselves. */
export async function usageReport(userDb: UserDb, viewerId: string, rawQuery: unknown): Promise<UsageReport> {
  const query = parseInput(UsageQuery, rawQuery);
  const month = query.month === undefined ? monthOf(Date.now()) : parseMonth(query.month);
  const userId = await subjectOf(userDb, viewerId, query.user);
  const db = usageTables(userDb);
  const data = await readRows(db, month, userId);
  const budgets = (await readBudgets(db, userId)).map((budget) => ({
    ...budget,
    spent: totalsOf(data.filter(({ user }) => user === budget.user)).cost,
  }));
  return { month: month.name, data, total: data.length, totals: totalsOf(data), budgets };
}

/** Undefined stands for everyone. */
async function subjectOf(userDb: UserDb, viewerId: string, name: string | undefined): Promise<string | undefined> {
  const users = createUsers(userDb);
  if (viewerId === OPERATOR_ID) return name === undefined ? undefined : (await users.named(name)).id;
  // The same answer whether or not the name exists.
  if (name !== undefined && (await users.named(name).catch(() => undefined))?.id !== viewerId) {
    throw refused("operator_only", messages.usage_of_another());
  }
  return viewerId;
}

async function readRows(db: UsageDb, { start, end }: Month, userId: string | undefined): Promise<Row[]> {
  const rows = await db
    .selectFrom("usage")
    .leftJoin("users", "users.id", "usage.user_id")
    .leftJoin("credentials", "credentials.id", "usage.key_id")
    .select(["usage.user_id", "users.name as user", "key_id", "credentials.name as key_name", "model", "surface"])
    .select(({ fn }) => [
      fn.countAll<number>().as("calls"),
      fn.sum<number>("estimated").as("estimated"),
      fn.sum<number>("input_tokens").as("input"),
      fn.sum<number>("cached_input_tokens").as("cached"),
      fn.sum<number>("output_tokens").as("output"),
      fn.sum<number>("cost_nanos").as("nanos"),
    ])
    .where("at", ">=", start)
    .where("at", "<", end)
    .$if(userId !== undefined, (query) => query.where("usage.user_id", "=", userId ?? ""))
    .groupBy(["usage.user_id", "users.name", "key_id", "credentials.name", "model", "surface"])
    .orderBy("users.name")
    .orderBy("nanos", "desc")
    .orderBy("model")
    .orderBy("surface")
    .execute();
  return rows.map((row) => ({
    user: row.user ?? row.user_id,
    key_id: row.key_id,
    key_name: row.key_name,
    model: row.model,
    surface: row.surface,
    calls: row.calls,
    estimated_calls: row.estimated,
    input_tokens: row.input,
    cached_input_tokens: row.cached,
    output_tokens: row.output,
    cost: toDollars(row.nanos),
    cost_nanos: row.nanos,
  }));
}

async function readBudgets(
  db: UsageDb,
  userId: string | undefined,
): Promise<{ user: string; monthly_budget: number }[]> {
  const rows = await db
    .selectFrom("user_limits")
    .innerJoin("users", "users.id", "user_limits.user_id")
    .select(["users.id", "name", "monthly_budget_nanos"])
    .where("monthly_budget_nanos", "is not", null)
    .orderBy("name")
    .execute();
  return rows
    .filter(({ id }) => userId === undefined || id === userId)
    .map((row) => ({ user: row.name, monthly_budget: toDollars(row.monthly_budget_nanos ?? 0) }));
}

function totalsOf(rows: readonly Row[]): Totals {
  const sum = (field: keyof Totals): number => rows.reduce((total, row) => total + row[field], 0);
  return {
    calls: sum("calls"),
    estimated_calls: sum("estimated_calls"),
    input_tokens: sum("input_tokens"),
    cached_input_tokens: sum("cached_input_tokens"),
    output_tokens: sum("output_tokens"),
    cost: toDollars(sum("cost_nanos")),
    cost_nanos: sum("cost_nanos"),
  };
}
