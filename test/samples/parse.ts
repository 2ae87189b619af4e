import { analyze } from "../../src/parser/analyze.ts";
import type { ParseRequest } from "../../src/parser/request.ts";
import { type ParseResult, parseResultSchema, type ReadyResult } from "../../src/parser/result.ts";
import type { Bytes } from "./archives.ts";

/** Parses in this process, and checks the result as the host would. */
export async function parse(name: string, bytes: Bytes, options: Partial<ParseRequest> = {}): Promise<ParseResult> {
  const result = await analyze(Buffer.from(bytes), { name, ...options });
  return parseResultSchema.parse(JSON.parse(JSON.stringify(result)));
}

/** For a file that must not be rejected. */
export async function ready(name: string, bytes: Bytes, options: Partial<ParseRequest> = {}): Promise<ReadyResult> {
  const result = await parse(name, bytes, options);
  if (result.status === "rejected") throw new Error(`${name} was rejected: ${result.reason}`);
  return result;
}

/** The text of one file, the upload unless a locator is given, or of one of its sections. */
export function textOf(result: ReadyResult, { locator, section }: { locator?: string; section?: string } = {}): string {
  const index = locator === undefined ? 0 : result.files.findIndex((file) => file.locator === locator);
  return result.chunks
    .filter((chunk) => chunk.file === index && (section === undefined || chunk.section === section))
    .map(({ text }) => text)
    .join("");
}

export function codesOf(result: ReadyResult): string[] {
  return [...new Set(result.warnings.map(({ code }) => code))].sort();
}

export function locatorsOf(result: ReadyResult): string[] {
  return result.files.map(({ locator }) => locator);
}
