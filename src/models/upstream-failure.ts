import { type Message, verbatim } from "../core/message.ts";
import { Failure, type ProblemCode, unavailable } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { asCount, asRecord, asText, type Json } from "./dialects/wire.ts";
import type { Endpoint } from "./endpoint.ts";
import { upstreamMessages as messages } from "./messages.ts";

/** An error from a model's server. `status` is what a client of the raw routes gets for it. */
export class UpstreamFailure extends Failure {
  readonly status: number;

  constructor(status: number, code: ProblemCode, rule: string, message: Message, retryAfterSeconds?: number) {
    super(code, message, { rule, retryAfterSeconds });
    this.status = status;
  }
}

interface UpstreamReport {
  /** Absent for an error in the middle of a stream. */
  status?: number;
  body: Json;
  retryAfterSeconds?: number;
  /** The upstream said that trying again is of no use. */
  isFinal?: boolean;
}

/** The operator's key or account is at fault. A 401 would blame the client's key, and a 5xx would be tried again. */
const FAILED_DEPENDENCY = 424;

/** A longer wait is the user's to decide on. */
const MAX_WAIT_SECONDS = 10;

/** Local servers are often given a key such as "x", which is no secret and is a part of ordinary words. */
const MIN_KEY_CHARS = 4;

const OVERFLOW =
  /context_length_exceeded|exceed_context_size|prompt is too long|maximum context length|exceeds? (the )?(available |maximum |model's )?context|context (length|window|size) (of only|exceeded|has been exceeded)|greater than the context length|longer than the maximum model length|exceeds the maximum number of tokens allowed/i;
const STALE_REASONING =
  /invalid `?(signature|data)`? in `?(redacted_)?thinking|thinking`? blocks .*cannot be modified|invalid_encrypted_content/i;
const NO_TOOLS = /does not support tools|enable-auto-tool-choice|requires --jinja|tool (use|calling) is not supported/i;
const NO_CREDIT = /insufficient_quota|credit balance|billing_error/i;

const STREAM_STATUSES: Record<string, number> = {
  invalid_request_error: 400,
  invalid_prompt: 400,
  rate_limit_error: 429,
  rate_limit_exceeded: 429,
  overloaded_error: 529,
};

const VIGIA_CODES: Record<number, ProblemCode> = {
  400: "invalid_input",
  401: "unauthorized",
  403: "refused",
  404: "not_found",
  429: "rate_limited",
};

export function upstreamFailure({ info, provider }: Endpoint, report: UpstreamReport): UpstreamFailure {
  const { body, retryAfterSeconds } = report;
  const error = typeof body.error === "string" ? { message: body.error } : asRecord(body.error ?? body);
  const status = report.status ?? statusInStream(error);
  const said = excerpt(withoutKey(asText(error.message) || asText(error.detail), provider.key), 600);
  const model = info.id;
  const { url } = provider.upstream;
  const clues = `${asText(error.code)} ${asText(error.type)} ${said}`;

  if (provider.isVigia && said) {
    const rule = asText(error.rule) || "upstream_error";
    return new UpstreamFailure(status, VIGIA_CODES[status] ?? "unavailable", rule, verbatim(said), retryAfterSeconds);
  }
  // Not quoted: providers repeat a part of the key in this message.
  if (status === 401 || status === 403) {
    const message = messages.key_refused({ model, status, provider: provider.name });
    return new UpstreamFailure(FAILED_DEPENDENCY, "unavailable", "upstream_key", message);
  }
  if (status === 402 || NO_CREDIT.test(clues)) {
    const message = messages.no_credit({ provider: provider.name, said });
    return new UpstreamFailure(FAILED_DEPENDENCY, "unavailable", "upstream_credit", message);
  }
  if (OVERFLOW.test(clues)) {
    const message = messages.context_overflow({ model, said });
    return new UpstreamFailure(400, "invalid_input", "context_overflow", message);
  }
  if (NO_TOOLS.test(clues)) {
    const message = messages.tools_unsupported({ model, said });
    return new UpstreamFailure(400, "invalid_input", "tools_unsupported", message);
  }
  if (STALE_REASONING.test(clues)) {
    const message = messages.reasoning_refused({ model, said });
    return new UpstreamFailure(400, "invalid_input", "reasoning_refused", message);
  }
  if (status === 404) {
    const message = messages.model_not_served({ model, said, url, dialect: info.dialect });
    return new UpstreamFailure(404, "not_found", "model_not_found", message);
  }
  if (status === 408 || status === 429 || status >= 500) {
    const mayPass = !report.isFinal && (retryAfterSeconds ?? 0) <= MAX_WAIT_SECONDS;
    const message = (status === 429 ? messages.limiting : messages.failed)({ model, said, status });
    const code = status === 429 ? "rate_limited" : "unavailable";
    return new UpstreamFailure(status, code, mayPass ? "upstream_busy" : "upstream_error", message, retryAfterSeconds);
  }
  if (status < 400) {
    const message = messages.redirected({ url, status });
    return new UpstreamFailure(FAILED_DEPENDENCY, "unavailable", "upstream_error", message);
  }
  return new UpstreamFailure(400, "invalid_input", "upstream_refused", messages.refused({ model, said }));
}

/** Adds to a failed connection which model it was for, and what to do. */
export function unreachable({ info, provider }: Endpoint, error: unknown): unknown {
  if (!(error instanceof Failure) || error.rule !== "unreachable") return error;
  const message = messages.unreachable({ model: info.id, url: provider.upstream.url, cause: error.explanation });
  return unavailable(message, { rule: error.rule, cause: error });
}

function statusInStream(error: Json): number {
  const numbered = asCount(error.code) ?? 0;
  if (numbered >= 400 && numbered < 600) return numbered;
  return STREAM_STATUSES[asText(error.code)] ?? STREAM_STATUSES[asText(error.type)] ?? 502;
}

function withoutKey(text: string, key: string | undefined): string {
  return key === undefined || key.length < MIN_KEY_CHARS ? text : text.replaceAll(key, "[key]");
}
