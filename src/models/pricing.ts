import { toNanos } from "../accounts/money.ts";
import type { Prices, TokenCounts, Usage } from "./model.ts";

const TOKENS_PER_PRICE = 1e6;

/** Prices the counts that the upstream gave, and takes from `estimate` what it left out or did not finish. */
export function pricedUsage(
  given: Partial<TokenCounts>,
  estimate: { inputTokens: number; outputTokens: number },
  isFinal: boolean,
  prices: Prices | null,
): Usage {
  // No prompt is empty: a server that does not count may say so with zeros.
  const reported = given.inputTokens === 0 && given.outputTokens === 0 ? {} : given;
  const isCounted = isFinal && reported.outputTokens !== undefined;
  const inputTokens = reported.inputTokens ?? estimate.inputTokens;
  const cachedInputTokens = Math.min(reported.cachedInputTokens ?? 0, inputTokens);
  const counts: TokenCounts = {
    inputTokens,
    cachedInputTokens,
    cacheWriteTokens: Math.min(reported.cacheWriteTokens ?? 0, inputTokens - cachedInputTokens),
    outputTokens: Math.max(reported.outputTokens ?? 0, isCounted ? 0 : estimate.outputTokens),
    reasoningTokens: reported.reasoningTokens ?? 0,
  };
  const estimated = !isCounted || reported.inputTokens === undefined;
  return { ...counts, costNanos: prices ? costNanos(counts, prices) : 0, estimated };
}

function costNanos(
  { inputTokens, cachedInputTokens, cacheWriteTokens, outputTokens }: TokenCounts,
  prices: Prices,
): number {
  const cost = (tokens: number, price: number): number => Math.round(tokens * (toNanos(price) / TOKENS_PER_PRICE));
  return (
    cost(inputTokens - cachedInputTokens - cacheWriteTokens, prices.input) +
    cost(cachedInputTokens, prices.cached_input) +
    cost(cacheWriteTokens, prices.cache_write) +
    cost(outputTokens, prices.output)
  );
}
