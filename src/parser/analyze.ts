import { Digest } from "./digest.ts";
import { Corrupt, explain, Rejection } from "./errors.ts";
import { inspect } from "./inspect.ts";
import { Report } from "./report.ts";
import type { ParseRequest } from "./request.ts";
import type { ParseResult, RejectedResult } from "./result.ts";
import { Subject } from "./subject.ts";

/** Inspects a file and everything inside it. Whatever goes wrong becomes a rejection with its reason. */
export async function analyze(bytes: Buffer, request: ParseRequest): Promise<ParseResult> {
  const report = new Report(request, bytes.length);
  const upload = new Subject({ report, inspect }, null, { path: request.name, size: bytes.length });
  try {
    Object.assign(upload.record, new Digest().update(bytes).finish());
    await inspect(bytes, upload);
    return report.finish();
  } catch (error) {
    return rejected(error, upload.record.type ?? "unknown");
  }
}

export function rejected(error: unknown, type = "unknown"): RejectedResult {
  const cause = explain(error);
  const result = { version: 1, status: "rejected" } as const;
  if (cause instanceof Rejection) return { ...result, rule: cause.rule, reason: cause.message };
  if (cause instanceof Corrupt) {
    const reason = `This ${type} file is corrupt or cut short: ${cause.message}. Get a complete copy and try again.`;
    return { ...result, rule: "corrupt", reason };
  }
  return { ...result, rule: "parser_failed", reason: `The parser failed on this file: ${cause.message}.` };
}
