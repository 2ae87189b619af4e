import type { Message } from "../../core/message.ts";
import { explanationOf, toProblem } from "../../core/problem.ts";
import { type Analyzer, rejection } from "./analyzer.ts";
import { findingsOf, type ParsedUpload } from "./findings.ts";
import { reportOf } from "./report.ts";
import type { FileReport } from "./schema.ts";
import { type Bytes, fileName, newFileId, type Spool, tooLarge } from "./spool.ts";

export interface OneOffRequest {
  name: string;
  bytes: Bytes;
  /** Where it is known beforehand. */
  size: number | undefined;
  password: string | undefined;
  /** Whether even plain text is to be disassembled, which triples the time that a small file takes to parse. */
  disassemble: boolean;
  signal: AbortSignal;
}

/** `parsed` is null for a rejected file. */
interface OneOff {
  report: FileReport;
  parsed: ParsedUpload | null;
}

/** Analyses a file and keeps nothing of it, not even a row: it needs no database. */
export async function analyzeOnce(spool: Spool, analyze: Analyzer, request: OneOffRequest): Promise<OneOff> {
  const { bytes, size = 0, password, disassemble, signal } = request;
  const name = fileName(request.name);
  let id: string | undefined;
  try {
    if (size > spool.maxBytes) throw tooLarge(spool.maxBytes);
    const spooled = await spool.receive(bytes);
    id = spooled.id;
    const analysis = await analyze(spool.pathOf(id), { name, password, disassemble_text: disassemble }, signal);
    const facts = { rule: null, reason: null, ...analysis, ...spooled, ...unstored(name) };
    if (analysis.status === "rejected") return { report: reportOf(facts, null), parsed: null };
    const findings = findingsOf(analysis);
    return { report: reportOf(facts, findings), parsed: { id, name, findings, chunks: () => [analysis.chunks] } };
  } catch (error) {
    if (toProblem(error).rule !== "too_large") throw error;
    return { report: tooLargeReport(name, size, explanationOf(error)), parsed: null };
  } finally {
    if (id !== undefined) await spool.remove(id);
  }
}

/** `size` is 0 where the file came down a pipe, which was not read to its end. */
export function tooLargeReport(name: string, size: number, reason: Message): FileReport {
  const facts = { id: newFileId(), size, sha256: null, sandbox: null, ...unstored(name) };
  return reportOf({ ...facts, ...rejection("too_large", reason) }, null);
}

function unstored(name: string): Pick<FileReport, "name" | "created_at" | "expires_at"> {
  return { name, created_at: new Date().toISOString(), expires_at: null };
}
