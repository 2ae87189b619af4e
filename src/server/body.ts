import type { IncomingMessage } from "node:http";
import { invalidInput, messageOf } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import { formatBytes } from "../core/text.ts";

export async function readJson(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  const text = decodeSavedText(await readBody(request, maxBytes));
  if (text.trim() === "") return {};
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidInput(`The body is not valid JSON: ${messageOf(error)}`);
  }
}

async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): Error => invalidInput(`The body may be at most ${formatBytes(maxBytes)}.`, "too_large");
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
    throw invalidInput("The connection closed before the whole body had arrived.");
  }
  if (size > maxBytes) throw tooLarge();
  return Buffer.concat(chunks);
}
