import type { Problem, ProblemCode } from "../core/problem.ts";
import { jsonResponse } from "./route.ts";
import type { ErrorBody } from "./schema.ts";

const BY_CODE: Record<ProblemCode, { status: number; type: string }> = {
  invalid_input: { status: 400, type: "invalid_request_error" },
  unauthorized: { status: 401, type: "authentication_error" },
  refused: { status: 403, type: "permission_error" },
  not_found: { status: 404, type: "not_found_error" },
  rate_limited: { status: 429, type: "rate_limit_error" },
  internal: { status: 500, type: "api_error" },
  unavailable: { status: 503, type: "api_error" },
  timeout: { status: 504, type: "timeout_error" },
};

function statusOf({ code, rule }: Problem): number {
  return rule === "too_large" ? 413 : BY_CODE[code].status;
}

function errorHeaders({ code, retry_after_seconds }: Problem): Record<string, string> {
  if (code === "rate_limited") return { "retry-after": String(retry_after_seconds ?? 60) };
  return code === "unauthorized" ? { "www-authenticate": "Bearer" } : {};
}

export function errorBody({ code, message, message_coded, rule }: Problem): ErrorBody {
  return { error: { code, type: BY_CODE[code].type, message, message_coded, rule } };
}

export function errorResponse(problem: Problem): Response {
  return jsonResponse(errorBody(problem), statusOf(problem), errorHeaders(problem));
}
