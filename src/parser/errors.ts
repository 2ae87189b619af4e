import { type Message, verbatim } from "../core/message.ts";
import { redactCredentials } from "./credentials.ts";
import { label } from "./label.ts";
import { messages } from "./messages.ts";
import type { RejectedResult } from "./result.ts";

/** Ends the whole parse, however deep inside the upload it is raised. */
export class Rejection extends Error {
  readonly rule: RejectedResult["rule"];
  readonly explanation: Message;

  constructor(rule: RejectedResult["rule"], explanation: Message) {
    super(explanation.text);
    this.rule = rule;
    this.explanation = explanation;
  }
}

/** The bytes break their format's rules. That rejects an upload, and marks an inner file as not inspected. */
export class Corrupt extends Error {
  readonly explanation: Message;

  constructor(explanation: Message) {
    super(explanation.text);
    this.explanation = explanation;
  }
}

/** Sorts whatever was thrown into a Rejection, a Corrupt, or a plain Error, which is a fault of the parser. */
export function explain(error: unknown): Error {
  if (error instanceof Rejection || error instanceof Corrupt) return error;
  const { code, message = String(error) } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (/allocation failed|failed to allocate|out of memory|cannot allocate/i.test(message)) {
    return new Rejection("out_of_memory", messages.out_of_memory());
  }
  // Readers of binary formats leave their bounds checks to Buffer.
  if (code === "ERR_OUT_OF_RANGE" || code === "ERR_BUFFER_OUT_OF_BOUNDS") {
    return new Corrupt(messages.past_the_end());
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
  if (Object(error).code === "MODULE_NOT_FOUND") return new Rejection("parser_failed", messages.part_missing());
  // "Cannot read properties of undefined" is how many libraries meet a broken file, and tells a user nothing.
  const isSlip = error instanceof TypeError || Object(error).name === "RuntimeError";
  return new Corrupt(isSlip ? messages.structure_unreadable() : verbatim(cause.message));
}
