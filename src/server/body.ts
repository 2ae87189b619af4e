import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { hasMoreValuesThan } from "../core/json-size.ts";
import { explanationOf, invalidInput } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import { decodeUnicode } from "../core/unicode-text.ts";
import { messages } from "./messages.ts";

const MAX_JSON_VALUES = 5_000_000;

export async function readJson(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  const bytes = await readBody(request, maxBytes);
  // Windows PowerShell posts JSON in Latin-1. Other bodies must not wait for the detector before their first token.
  const text = isUtf8(bytes) ? decodeUnicode(bytes) : decodeSavedText(bytes);
  if (text.trim() === "") return {};
  if (hasMoreValuesThan(text, MAX_JSON_VALUES))
    throw invalidInput(messages.body_too_complex({ max_values: MAX_JSON_VALUES }), "too_large");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidInput(messages.body_not_json({ cause: explanationOf(error) }));
  }
}

async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): Error => invalidInput(messages.body_too_large({ max_bytes: maxBytes }), "too_large");
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // Destroying the request would take the socket with it, and the client would never see the refusal.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw invalidInput(messages.body_cut_short());
  }
  if (size > maxBytes) throw tooLarge();
  return Buffer.concat(chunks);
}
