import { statSync, writeFileSync } from "node:fs";
import { basename, dirname, format, parse, resolve } from "node:path";
import { explanationOf, invalidInput } from "../core/problem.ts";
import type { Flaw } from "./chain.ts";
import type { Log } from "./log-file.ts";
import { statusOf } from "./manage.ts";
import { messages } from "./messages.ts";
import { htmlReport, markdownReport } from "./report.ts";

export interface Exported {
  report: string;
  log: string;
  entries: number;
  head: string | null;
  flaw: Flaw | null;
}

/** Writes the report to `file`, as HTML if its name says so, and a copy of the log beside it. */
export function exportLog(log: Log, file: string, overwrite: boolean): Exported {
  const { dir, name, ext } = parse(resolve(file));
  const copy = format({ dir, name, ext: ".jsonl" });
  const report = ext === ".jsonl" ? format({ dir, name, ext: ".md" }) : resolve(file);
  if (!/^(|\.md|\.markdown|\.txt|\.html?|\.jsonl)$/i.test(ext)) throw invalidInput(messages.bad_report_name());
  if (statSync(dir, { throwIfNoEntry: false })?.ino === statSync(dirname(log.path)).ino) {
    throw invalidInput(messages.export_among_logs({ folder: dir }));
  }
  const existing = [report, copy].find((path) => statSync(path, { throwIfNoEntry: false })?.size);
  if (existing && !overwrite) throw invalidInput(messages.export_exists({ path: existing }));

  const status = statusOf(log);
  const render = /^\.html?$/i.test(ext) ? htmlReport : markdownReport;
  const text = render(status, log.entries, basename(copy));
  try {
    writeFileSync(report, text, { mode: 0o600 });
    writeFileSync(copy, log.bytes, { mode: 0o600 });
  } catch (error) {
    throw invalidInput(messages.export_failed({ cause: explanationOf(error) }));
  }
  return { report, log: copy, entries: status.entries, head: status.head, flaw: status.flaw };
}
