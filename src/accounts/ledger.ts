import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "../core/limits.ts";
import { outlastingOutage } from "../store/outage.ts";
import type { UserDb } from "../store/user-db.ts";
import type { Allowances } from "./allowances.ts";
import type { Payer, Usage } from "./usage.ts";
import { type UsageRow, usageTables } from "./usage-tables.ts";

/** One row for each call to a model, from chat, the agent and the raw routes alike. Tools have no rows. */
export interface Ledger {
  /**
   * Checks the payer's budget and rate, and writes the row while the call runs, as an estimate. So calls in flight
   * count against a budget, and outlast a process that is killed.
   */
  open(payer: Payer, model: string, estimate: Usage): Promise<Entry>;
  /** Waits a moment for open entries, so that calls cut off by a shutdown are settled before the database closes. */
  drain(): Promise<void>;
}

export interface Entry {
  /** Null for a call that the upstream never took, which leaves no row. */
  settle(usage: Usage | null): Promise<void>;
}

type Head = Pick<UsageRow, "id" | "at" | "user_id" | "key_id" | "surface" | "model">;

/** Long enough for the request to have left, so that the write happens while the model works and delays nothing. */
const PROVISIONAL_AFTER_MS = 10;
const DRAIN_MS = SECOND_MS;
const DRAIN_STEP_MS = 10;

export function createLedger(userDb: UserDb, allowances: Allowances, now: () => number = Date.now): Ledger {
  const db = usageTables(userDb);
  const unsettled = new Set<string>();

  async function write(head: Head, usage: Usage): Promise<void> {
    const figures = figuresOf(usage);
    await db
      .insertInto("usage")
      .values({ ...head, ...figures })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(figures))
      .execute();
  }

  function entryFor(head: Head, estimate: Usage): Entry {
    let provisional: Promise<void> | undefined;
    const timer = setTimeout(() => {
      // If this write fails, so will the one that settles the call, and that one is reported.
      provisional = write(head, estimate).catch(() => {});
    }, PROVISIONAL_AFTER_MS);
    unsettled.add(head.id);
    return {
      async settle(usage) {
        clearTimeout(timer);
        try {
          await provisional;
          if (usage) await outlastingOutage(() => write(head, usage));
          else if (provisional) await db.deleteFrom("usage").where("id", "=", head.id).execute();
        } finally {
          unsettled.delete(head.id);
        }
      },
    };
  }

  return {
    async open({ userId, keyId, surface }, model, estimate) {
      await allowances.admit(userId);
      const at = new Date(now()).toISOString();
      return entryFor({ id: randomUUID(), at, user_id: userId, key_id: keyId, surface, model }, estimate);
    },
    async drain() {
      for (let waited = 0; unsettled.size > 0 && waited < DRAIN_MS; waited += DRAIN_STEP_MS) await sleep(DRAIN_STEP_MS);
    },
  };
}

function figuresOf(usage: Usage): Omit<UsageRow, keyof Head> {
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
