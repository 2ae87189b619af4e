/** Reads a scope as clients send it: a pasted list, a Markdown table, or a spreadsheet's or bounty platform's CSV. */

import type { Message } from "../../core/message.ts";
import { explanationOf, invalidInput } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import type { Scope } from "../scope.ts";
import { type Progress, readLine } from "./lines.ts";
import { messages } from "./messages.ts";
import { type Row, readRow, tableIn } from "./table.ts";
import { hasTarget, type Side, sideOf } from "./wording.ts";

interface ScopeList extends Scope {
  /** Lines that were passed over, for the person to check. */
  ignored: { line: number; text: string }[];
}

const MAX_FAULTS_SHOWN = 20;

/**
 * Throws, naming every bad line, unless all of it can be read. A list of exclusions excludes all that it names.
 * `file` is null for standard input.
 */
export function readScopeList(text: string, file: string | null, side: Side = "include"): ScopeList {
  const { columns, rows } = layoutOf(text, file);
  const progress: Progress = { include: [], exclude: [], side };
  const ignored: ScopeList["ignored"] = [];
  const faults: Message[] = [];
  for (const { line, cells } of rows) {
    const filled = cells.filter((cell) => /[^\s,;|:=_"-]/.test(cell));
    const [first = ""] = filled;
    const isHeading = filled.length === 1 && !hasTarget(first) && sideOf(first) !== undefined;
    try {
      const wasRead =
        filled.length === 0 || (columns && !isHeading ? readRow(cells, columns, progress) : readLine(first, progress));
      if (!wasRead) ignored.push({ line, text: excerpt(filled.join(", "), 100) });
    } catch (error) {
      faults.push(messages.bad_line({ line, cause: explanationOf(error) }));
    }
  }

  const { include, exclude } = progress;
  if (faults.length > 0) {
    const lines = faults.slice(0, MAX_FAULTS_SHOWN);
    throw invalidInput(messages.bad_lines({ file, count: faults.length, lines }), "bad_scope_entry");
  }
  if (include.length + exclude.length === 0) throw invalidInput(messages.no_target({ file }), "bad_scope_entry");
  return side === "exclude"
    ? { include: [], exclude: [...include, ...exclude], ignored }
    : { include, exclude, ignored };
}

function layoutOf(text: string, file: string | null): { columns?: string[]; rows: Row[] } {
  try {
    return tableIn(text) ?? { rows: text.split("\n").map((line, at) => ({ line: at + 1, cells: [line] })) };
  } catch (error) {
    throw invalidInput(messages.bad_table({ file, cause: explanationOf(error) }), "bad_scope_entry");
  }
}
