import type { ModelInfo } from "../models/model.ts";
import { CHARS_PER_TOKEN, contextTokens } from "../models/tokens.ts";

const MAX_REPLY_RESERVE_TOKENS = 8192;
const MIN_RESULT_CHARS = 1000;

/** How much of the context a request may take. The rest is left for the reply. */
export function requestTokens(info: ModelInfo): number {
  const context = contextTokens(info);
  return context - Math.min(MAX_REPLY_RESERVE_TOKENS, Math.floor(context / 5));
}

/** The size of each of a step's results: one takes at most a fifth of the context, and all together half. */
export function resultChars(info: ModelInfo, calls: number, maxChars: number): number {
  const share = contextTokens(info) * Math.min(1 / 5, 1 / 2 / calls);
  return Math.min(maxChars, Math.max(MIN_RESULT_CHARS, Math.floor(share * CHARS_PER_TOKEN)));
}
