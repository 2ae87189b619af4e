import { type Problem, type ProblemCode, toProblem } from "../../core/problem.ts";
import { UpstreamFailure } from "../upstream-failure.ts";
import { BadRequest } from "./client-input.ts";
import { type Json, newId } from "./wire.ts";

/** A failure as a client of the raw routes is told it, before a dialect gives it a shape. */
export interface ClientError extends Problem {
  status: number;
  param: string | null;
}

const STATUSES: Record<ProblemCode, number> = {
  invalid_input: 400,
  unauthorized: 401,
  refused: 403,
  not_found: 404,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
  timeout: 504,
};

/** With no model at all, the one that was named is not found either, and trying again will not help. */
const RULE_STATUSES: Record<string, number> = { too_large: 413, no_model: 404 };

export function clientError(error: unknown): ClientError {
  const problem = toProblem(error);
  const ownStatus = RULE_STATUSES[problem.rule ?? ""] ?? STATUSES[problem.code];
  return {
    ...problem,
    status: error instanceof UpstreamFailure ? error.status : ownStatus,
    param: error instanceof BadRequest ? error.param : null,
  };
}

export function errorHeaders({ rule, status, retry_after_seconds }: ClientError): Record<string, string> {
  const headers: Record<string, string> = {};
  if (status === 429 || retry_after_seconds !== undefined) headers["retry-after"] = String(retry_after_seconds ?? 1);
  // The official clients try every 429 again, which a spent budget makes pointless.
  if (rule === "budget_exhausted") headers["x-should-retry"] = "false";
  return headers;
}

const OPENAI_CODES: Record<string, string> = {
  context_overflow: "context_length_exceeded",
  budget_exhausted: "insufficient_quota",
  no_model: "model_not_found",
  unauthorized: "invalid_api_key",
  rate_limited: "rate_limit_exceeded",
  not_found: "model_not_found",
};

export function openAiErrorCode({ rule, code }: ClientError): string | null {
  return OPENAI_CODES[rule ?? ""] ?? OPENAI_CODES[code] ?? rule ?? null;
}

export function openAiErrorBody(error: ClientError): Json {
  const { message, param, rule } = error;
  return { error: { message, type: openAiErrorType(error), param, code: openAiErrorCode(error), rule } };
}

function openAiErrorType({ rule, status }: ClientError): string {
  if (rule === "budget_exhausted") return "insufficient_quota";
  if (status === 429) return "rate_limit_error";
  return status >= 500 ? "server_error" : "invalid_request_error";
}

const ANTHROPIC_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export function anthropicErrorBody({ status, rule, message }: ClientError): Json {
  // Claude Code knows an overflow by these words, and then compacts its history.
  const needsPrefix = rule === "context_overflow" && !message.startsWith("prompt is too long");
  return {
    type: "error",
    error: {
      type: ANTHROPIC_TYPES[status] ?? "api_error",
      message: needsPrefix ? `prompt is too long: ${message}` : message,
      rule,
    },
    request_id: newId("req_"),
  };
}
