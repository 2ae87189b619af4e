import { type Coded, type Message, messageIn, verbatim, worded } from "./message.ts";
import { messages } from "./messages.ts";

export const PROBLEM_CODES = [
  "invalid_input",
  "unauthorized",
  "refused",
  "not_found",
  "rate_limited",
  "timeout",
  "unavailable",
  "internal",
] as const;

export type ProblemCode = (typeof PROBLEM_CODES)[number];

/** A failure as every surface reports it. The message says what happened and what to do next. */
export interface Problem {
  code: ProblemCode;
  /** Names the guard or limit that decided, such as "url_not_granted". HTTP answers "too_large" with 413. */
  rule?: string;
  message: string;
  message_coded?: Coded;
  retry_after_seconds?: number;
}

interface FailureDetails {
  rule?: string;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** An expected failure. Anything else that is thrown is our own bug, and is reported as `internal`. */
export class Failure extends Error {
  override readonly name = "Failure";
  readonly code: ProblemCode;
  readonly rule: string | undefined;
  readonly retryAfterSeconds: number | undefined;
  /** `message`, with its code and values. */
  readonly explanation: Message;

  constructor(code: ProblemCode, explanation: Message, details: FailureDetails = {}) {
    super(explanation.text, { cause: details.cause });
    this.explanation = explanation;
    this.code = code;
    this.rule = details.rule;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  /** Raises again a problem that crossed a thread or the network. */
  static from(problem: Problem): Failure {
    const { code, rule, retry_after_seconds } = problem;
    return new Failure(code, messageIn(problem, "message"), { rule, retryAfterSeconds: retry_after_seconds });
  }
}

export const invalidInput = (message: Message, rule?: string): Failure =>
  new Failure("invalid_input", message, { rule });
export const refused = (rule: string, message: Message): Failure => new Failure("refused", message, { rule });
export const notFound = (message: Message): Failure => new Failure("not_found", message);
export const unavailable = (message: Message, details?: FailureDetails): Failure =>
  new Failure("unavailable", message, details);

const bugWatchers = new Set<(error: unknown) => void>();

/** Tells of each bug that becomes a problem, which in a turn, a stream or a tool result nothing else would. Returns the way to stop. */
export function watchBugs(watcher: (error: unknown) => void): () => void {
  bugWatchers.add(watcher);
  return () => bugWatchers.delete(watcher);
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Failure) {
    return {
      code: error.code,
      ...(error.rule === undefined ? {} : { rule: error.rule }),
      ...worded("message", error.explanation),
      ...(error.retryAfterSeconds === undefined ? {} : { retry_after_seconds: error.retryAfterSeconds }),
    };
  }
  if (error instanceof Error && error.name === "AbortError") {
    return { code: "timeout", rule: "cancelled", ...worded("message", messages.cancelled()) };
  }
  if (isDiskFull(error)) {
    return { code: "unavailable", rule: "disk_full", ...worded("message", messages.disk_full()) };
  }
  for (const watcher of bugWatchers) watcher(error);
  return { code: "internal", ...worded("message", messages.own_bug({ cause: messageOf(error) })) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error as a value for another message: our own keep their code, and any other stays as it was written. */
export function explanationOf(error: unknown): Message {
  return error instanceof Failure ? error.explanation : verbatim(messageOf(error));
}

/** The `code` that Node puts on system errors, such as "ENOENT". */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const SQLITE_FULL = 13;

function isDiskFull(error: unknown): boolean {
  if (systemCode(error) === "ENOSPC" || systemCode(error) === "EDQUOT") return true;
  return error instanceof Error && "errcode" in error && error.errcode === SQLITE_FULL;
}
