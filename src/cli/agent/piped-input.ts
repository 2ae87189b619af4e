import { once } from "node:events";
import { fstatSync } from "node:fs";
import { FENCE_OVERHEAD_CHARS, fence } from "../../core/fence.ts";
import { MIB, SECOND_MS } from "../../core/limits.ts";
import { invalidInput } from "../../core/problem.ts";
import { decodeSavedText } from "../../core/saved-text.ts";
import { grouped } from "../../core/text.ts";
import type { UserMessage } from "../../loop/transcript.ts";
import type { ModelInfo } from "../../models/model.ts";
import { CHARS_PER_TOKEN, contextTokens } from "../../models/tokens.ts";
import { messages } from "../messages.ts";

const MAX_INPUT_BYTES = 64 * MIB;
const PATIENCE_MS = 2 * SECOND_MS;

/**
 * All of standard input, unless it is a terminal. A pipe is waited for however slow its writer is. A socket that stays
 * silent is not: that is what a parent program leaves open when it has no input to give.
 */
export async function readPipedInput(warn: (message: string) => void): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return "";
  const chunks: Buffer[] = [];
  let size = 0;
  const silence = setTimeout(() => {
    if (size > 0) return;
    const givesUp = fstatSync(0).isSocket();
    warn(givesUp ? "Nothing came on standard input, so the question goes alone." : "Waiting for piped input…");
    if (givesUp) stdin.destroy();
  }, PATIENCE_MS);
  stdin.on("data", (chunk: Buffer) => {
    size += chunk.length;
    chunks.push(chunk);
    if (size > MAX_INPUT_BYTES) stdin.destroy();
  });
  try {
    await Promise.race([once(stdin, "end"), once(stdin, "close")]);
  } finally {
    clearTimeout(silence);
    stdin.destroy();
  }
  if (size > MAX_INPUT_BYTES) throw invalidInput(messages.piped_too_large({ max_bytes: MAX_INPUT_BYTES }));
  const text = decodeSavedText(Buffer.concat(chunks));
  if (text.includes("\0")) throw invalidInput(messages.piped_not_text());
  return text.trimEnd();
}

/** Beside a question, piped input is outside text, and gets half of the model's context. Alone, it is the question. */
export function messageFrom(
  question: string,
  piped: string,
  model: ModelInfo,
  warn: (message: string) => void,
): UserMessage {
  if (question === "" || piped === "") return { text: question || piped };
  const maxChars = Math.floor((contextTokens(model) * CHARS_PER_TOKEN) / 2);
  if (piped.length > maxChars) {
    warn(
      `Only the first ${grouped(maxChars)} of ${grouped(piped.length)} piped characters fit the context of ${model.id}.`,
    );
  }
  return { text: question, supplement: fence("stdin", piped, maxChars + FENCE_OVERHEAD_CHARS) };
}
