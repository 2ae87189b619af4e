import { invalidInput } from "../core/problem.ts";
import type { Upstream } from "../net/upstream.ts";
import { messages } from "./messages.ts";
import type { Dialect, ModelInfo } from "./model.ts";

/** A server that runs models. */
export interface Provider {
  /** "openai", "anthropic" and "ollama" are sent what only they need. */
  name: string;
  dialect: Dialect;
  upstream: Upstream;
  key: string | undefined;
  /** Another vigia, whose failures are already worded for the user. */
  isVigia?: boolean;
}

/** One model of the catalogue, with what it takes to call it. */
export interface Endpoint {
  info: ModelInfo;
  provider: Provider;
  upstreamName: string;
  /** False when the model is known to refuse a setting for its reasoning. */
  takesReasoningEffort: boolean;
}

/** Room for the answer is worked out from an estimate, so it is kept on the safe side and never taken below this. */
const MIN_OUTPUT_TOKENS = 1024;
const ESTIMATE_MARGIN = 1.25;

/** Lowers a cap on output to what the model can give: some servers refuse a request whose cap does not fit. */
export function fittedOutputCap(asked: number, info: ModelInfo, inputTokens: number): number {
  const room = info.context_tokens === null ? asked : Math.floor(info.context_tokens - inputTokens * ESTIMATE_MARGIN);
  return Math.min(asked, info.max_output_tokens ?? asked, Math.max(room, MIN_OUTPUT_TOKENS));
}

/** Other servers refuse a prompt that is too long. Ollama answers from a part of it, and does not say so. */
export function checkFitsOllama({ id, provider, context_tokens }: ModelInfo, inputTokens: number): void {
  if (provider !== "ollama" || context_tokens === null || inputTokens <= context_tokens * ESTIMATE_MARGIN) return;
  const message = messages.too_long_for_ollama({ model: id, tokens: inputTokens, context_tokens });
  throw invalidInput(message, "context_overflow");
}
