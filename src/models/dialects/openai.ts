import type { TokenCounts } from "../model.ts";
import { asCount, asRecord, type Json } from "./wire.ts";

/** OpenAI's two dialects report usage alike, under different words for the two directions. */
export const CHAT_USAGE = { input: "prompt", output: "completion" } as const;
export const RESPONSES_USAGE = { input: "input", output: "output" } as const;
type UsageWords = typeof CHAT_USAGE | typeof RESPONSES_USAGE;

export const bearer = (key: string | undefined): Record<string, string> =>
  key === undefined ? {} : { authorization: `Bearer ${key}` };

export function readCounts(usage: Json, { input, output }: UsageWords): Partial<TokenCounts> {
  const cache = asRecord(usage[`${input}_tokens_details`]);
  return {
    inputTokens: asCount(usage[`${input}_tokens`]),
    cachedInputTokens: asCount(cache.cached_tokens),
    cacheWriteTokens: asCount(cache.cache_write_tokens),
    outputTokens: asCount(usage[`${output}_tokens`]),
    reasoningTokens: asCount(asRecord(usage[`${output}_tokens_details`]).reasoning_tokens),
  };
}

export function writeUsage(counts: TokenCounts, { input, output }: UsageWords): Json {
  return {
    [`${input}_tokens`]: counts.inputTokens,
    [`${input}_tokens_details`]: {
      cached_tokens: counts.cachedInputTokens,
      cache_write_tokens: counts.cacheWriteTokens,
    },
    [`${output}_tokens`]: counts.outputTokens,
    [`${output}_tokens_details`]: { reasoning_tokens: counts.reasoningTokens },
    total_tokens: counts.inputTokens + counts.outputTokens,
  };
}
