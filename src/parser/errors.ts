import { redactCredentials } from "./credentials.ts";
import { label } from "./label.ts";
import type { RejectedResult } from "./result.ts";

/** Ends the whole parse, however deep inside the upload it is raised. */
export class Rejection extends Error {
  readonly rule: RejectedResult["rule"];

  constructor(rule: RejectedResult["rule"], message: string) {
    super(message);
    this.rule = rule;
  }
}

/** The bytes break their format's rules. That rejects an upload, and marks an inner file as not inspected. */
export class Corrupt extends Error {}

/** Sorts whatever was thrown into a Rejection, a Corrupt, or a plain Error, which is a fault of the parser. */
export function explain(error: unknown): Error {
  if (error instanceof Rejection || error instanceof Corrupt) return error;
  const { code, message = String(error) } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (/allocation failed|failed to allocate|out of memory|cannot allocate/i.test(message)) {
    return new Rejection("out_of_memory", "Reading this file takes more memory than the sandbox allows.");
  }
  // Readers of binary formats leave their bounds checks to Buffer.
  if (code === "ERR_OUT_OF_RANGE" || code === "ERR_BUFFER_OUT_OF_BOUNDS") {
    return new Corrupt("a structure lies beyond the end of its data");
  }
  return new Error(label(redactCredentials(message), 200).replace(/[.\s]+$/, ""));
}

/** Runs a step that hands the file's bytes to a library, for which any error means that they could not be read. */
export async function viaLibrary<T>(step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw blameInput(error);
  }
}

export function blameInput(error: unknown): Rejection | Corrupt {
  const cause = explain(error);
  if (cause instanceof Rejection || cause instanceof Corrupt) return cause;
  if (Object(error).code === "MODULE_NOT_FOUND")
    return new Rejection("parser_failed", "Part of the parser is missing. Install vigia again.");
  // "Cannot read properties of undefined" is how many libraries meet a broken file, and tells a user nothing.
  const isSlip = error instanceof TypeError || Object(error).name === "RuntimeError";
  return new Corrupt(isSlip ? "its structure cannot be read" : cause.message);
}
