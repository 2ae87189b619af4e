import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "../core/limits.ts";
import type { UserDb } from "../store/user-db.ts";
import type { Allowances } from "./allowances.ts";
import type { Payer, Usage } from "./usage.ts";
import { type UsageRow, usageTables } from "./usage-tables.ts";

/** One row for each call to a model, from chat, the agent and the raw routes alike. Tools have no rows. */
export interface Ledger {
  /**
   * Checks the payer's budget and rate, and writes the row before the call is made, as an estimate. So calls in flight
   * count against a budget, and a process that is killed loses none.
   */
  open(payer: Payer, model: string, estimate: Usage): Promise<Entry>;
  /** Waits a moment for open entries, so that calls cut off by a shutdown are settled before the database closes. */
  drain(): Promise<void>;
}

export interface Entry {
  /** Null for a call that the upstream never took, which leaves no row. */
  settle(usage: Usage | null): Promise<void>;
}

const DRAIN_MS = SECOND_MS;
const DRAIN_STEP_MS = 10;

export function createLedger(userDb: UserDb, allowances: Allowances, now: () => number = Date.now): Ledger {
  const db = usageTables(userDb);
  const unsettled = new Set<string>();

  async function settle(id: string, usage: Usage | null): Promise<void> {
    try {
      if (usage) await db.updateTable("usage").set(columnsOf(usage)).where("id", "=", id).execute();
      else await db.deleteFrom("usage").where("id", "=", id).execute();
    } finally {
      unsettled.delete(id);
    }
  }

  return {
    async open({ userId, keyId, surface }, model, estimate) {
      await allowances.admit(userId);
      const id = randomUUID();
      const at = new Date(now()).toISOString();
      await db
        .insertInto("usage")
        .values({ id, at, user_id: userId, key_id: keyId, surface, model, ...columnsOf(estimate) })
        .execute();
      unsettled.add(id);
      return { settle: (usage) => settle(id, usage) };
    },
    async drain() {
      for (let waited = 0; unsettled.size > 0 && waited < DRAIN_MS; waited += DRAIN_STEP_MS) await sleep(DRAIN_STEP_MS);
    },
  };
}

function columnsOf(usage: Usage): Omit<UsageRow, "id" | "at" | "user_id" | "key_id" | "surface" | "model"> {
  return {
    input_tokens: usage.inputTokens,
    cached_input_tokens: usage.cachedInputTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
    reasoning_tokens: usage.reasoningTokens,
    cost_nanos: usage.costNanos,
    estimated: usage.estimated ? 1 : 0,
  };
}
