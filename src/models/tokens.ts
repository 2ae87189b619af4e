import { isRecord } from "../core/input.ts";
import type { AssistantPart, ContentPart, ModelInfo, ModelRequest } from "./model.ts";

/** What to plan for when nobody says how large a model's context is. */
const ASSUMED_CONTEXT_TOKENS = 32_768;
/** OpenAI's list of models gives no sizes. Its current ones all have this much. */
const ASSUMED_OPENAI_CONTEXT_TOKENS = 128_000;

/** Between prose, at about four, and the ids and JSON that tools return, at about three. */
export const CHARS_PER_TOKEN = 3.5;

const TOKENS_PER_IMAGE = 1000;
const TOKENS_PER_MESSAGE = 4;

export function contextTokens(info: ModelInfo): number {
  return info.context_tokens ?? (info.provider === "openai" ? ASSUMED_OPENAI_CONTEXT_TOKENS : ASSUMED_CONTEXT_TOKENS);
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

/** For a request in any dialect: its text, and the names of its fields, which stand in for a template's own tokens. */
export function estimateBodyTokens(body: unknown): number {
  let bytes = 0;
  let attachments = 0;
  const pending = [body];
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) {
      for (const item of value) pending.push(item);
    } else if (isRecord(value)) {
      if (value.type === "base64") attachments++;
      else for (const [name, field] of Object.entries(value)) if (field !== undefined) pending.push(name, field);
    } else if (typeof value === "string") {
      if (/^data:[^,]{1,100};base64,/.test(value)) attachments++;
      else bytes += Buffer.byteLength(value);
    }
  }
  return Math.ceil(bytes / CHARS_PER_TOKEN) + attachments * TOKENS_PER_IMAGE;
}
