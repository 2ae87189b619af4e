import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { explanationOf, Failure, invalidInput, notFound, systemCode } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import { messages } from "./messages.ts";

/** The text of one of the user's own files, or of a stream. */
export async function readInput(input: string | AsyncIterable<Buffer>, maxBytes: number): Promise<string> {
  try {
    return decodeSavedText(await readBytes(input, maxBytes));
  } catch (error) {
    const code = systemCode(error);
    if (error instanceof Failure || code === undefined || typeof input !== "string") throw error;
    if (code === "ENOENT") throw notFound(messages.no_such_file({ path: input }));
    throw invalidInput(messages.unreadable_file({ path: input, cause: explanationOf(error) }));
  }
}

async function readBytes(input: string | AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): Error => invalidInput(messages.file_too_large({ max_bytes: maxBytes }), "too_large");
  if (typeof input === "string" && (await stat(input)).size > maxBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of typeof input === "string" ? createReadStream(input) : input) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
