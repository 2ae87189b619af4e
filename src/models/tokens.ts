import type { AssistantPart, ContentPart, ModelInfo, ModelRequest } from "./model.ts";

/** What to plan for when nobody says how large a model's context is. */
const ASSUMED_CONTEXT_TOKENS = 32_768;

/** Between prose, at about four, and the ids and JSON that tools return, at about three. */
export const CHARS_PER_TOKEN = 3.5;

const TOKENS_PER_IMAGE = 1000;
const TOKENS_PER_MESSAGE = 4;

export function contextTokens(info: ModelInfo): number {
  return info.context_tokens ?? ASSUMED_CONTEXT_TOKENS;
}

/** A guess from the length of the text: every model has its own tokenizer, and vigia carries none. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / CHARS_PER_TOKEN);
}

export function estimateRequestTokens({ system = "", messages, tools = [] }: ModelRequest): number {
  let total = estimateTokens(system);
  for (const tool of tools) total += estimateTokens(JSON.stringify(tool));
  for (const { parts } of messages) total += TOKENS_PER_MESSAGE + estimatePartsTokens(parts);
  return total;
}

export function estimatePartsTokens(parts: readonly (ContentPart | AssistantPart)[]): number {
  let total = 0;
  for (const part of parts) {
    if (part.type === "image") total += TOKENS_PER_IMAGE;
    else total += estimateTokens(part.type === "tool_call" ? part.name + part.arguments : part.text);
  }
  return total;
}
