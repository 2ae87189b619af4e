import type { Kysely } from "kysely";
import type { UserDb } from "../store/user-db.ts";
import type { User } from "./users.ts";

export interface UsageRow {
  id: string;
  at: string;
  user_id: string;
  key_id: string | null;
  surface: string;
  model: string;
  input_tokens: number;
  cached_input_tokens: number;
  cache_write_tokens: number;
  output_tokens: number;
  reasoning_tokens: number;
  cost_nanos: number;
  estimated: 0 | 1;
}

type UsageTables = {
  usage: UsageRow;
  user_limits: { user_id: string; monthly_budget_nanos: number | null; requests_per_minute: number | null };
  users: User;
  credentials: { id: string; name: string };
};

export type UsageDb = Kysely<UsageTables>;

export const usageTables = (db: UserDb): UsageDb => db.withTables<UsageTables>();
