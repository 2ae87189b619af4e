import * as z from "zod";

/** Whose budget a call counts against, and how the ledger files it. */
export interface Payer {
  userId: string;
  /** Null for the local CLI and for a browser's session. */
  keyId: string | null;
  surface: "chat" | "agent" | "raw";
}

export interface TokenCounts {
  /** Those read from and written to a cache included. */
  inputTokens: number;
  cachedInputTokens: number;
  cacheWriteTokens: number;
  /** Reasoning included. */
  outputTokens: number;
  reasoningTokens: number;
}

export interface Usage extends TokenCounts {
  /** In billionths of a dollar, so that sums are exact. */
  costNanos: number;
  /** The upstream gave no count, or not all of it. */
  estimated: boolean;
}

const Totals = z.object({
  calls: z.int(),
  estimated_calls: z.int().describe("Calls that were cut off, are still running, or that the upstream did not count"),
  input_tokens: z.int().describe("Cached tokens included"),
  cached_input_tokens: z.int(),
  output_tokens: z.int(),
  cost: z.number().describe("In dollars"),
  cost_nanos: z.int().describe("In billionths of a dollar, which is exact"),
});
export type Totals = z.infer<typeof Totals>;

export const UsageQuery = z.object({
  month: z.string().optional().describe("YYYY-MM, in UTC. The default is this month"),
  user: z.string().optional().describe("A user's name. Only the operator sees other users"),
});

export const UsageReport = z.object({
  month: z.string(),
  data: z.array(
    Totals.extend({
      user: z.string(),
      key_id: z.string().nullable(),
      key_name: z.string().nullable(),
      model: z.string(),
      surface: z.string(),
    }),
  ),
  total: z.int().describe("The number of rows in data"),
  totals: Totals,
  budgets: z.array(z.object({ user: z.string(), monthly_budget: z.number(), spent: z.number() })),
});
export type UsageReport = z.infer<typeof UsageReport>;
