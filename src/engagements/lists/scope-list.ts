/** Reads a scope as clients send it: a pasted list, a Markdown table, or a spreadsheet's or bounty platform's CSV. */
import { invalidInput, messageOf } from "../../core/problem.ts";
import { counted, excerpt } from "../../core/text.ts";
import type { Scope } from "../scope.ts";
import { type Progress, readLine } from "./lines.ts";
import { type Row, readRow, tableIn } from "./table.ts";
import { hasTarget, type Side, sideOf } from "./wording.ts";

interface ScopeList extends Scope {
  /** Lines that were passed over, for the person to check. */
  ignored: { line: number; text: string }[];
}

const MAX_FAULTS_SHOWN = 20;

/** Throws, naming every bad line, unless all of it can be read. A list of exclusions excludes all that it names. */
export function readScopeList(text: string, name: string, side: Side = "include"): ScopeList {
  const { columns, rows } = layoutOf(text, name);
  const progress: Progress = { include: [], exclude: [], side };
  const ignored: ScopeList["ignored"] = [];
  const faults: string[] = [];
  for (const { line, cells } of rows) {
    const filled = cells.filter((cell) => /[^\s,;|:=_"-]/.test(cell));
    const [first = ""] = filled;
    const isHeading = filled.length === 1 && !hasTarget(first) && sideOf(first) !== undefined;
    try {
      const wasRead =
        filled.length === 0 || (columns && !isHeading ? readRow(cells, columns, progress) : readLine(first, progress));
      if (!wasRead) ignored.push({ line, text: excerpt(filled.join(", "), 100) });
    } catch (error) {
      faults.push(`line ${line}: ${messageOf(error)}`);
    }
  }

  const { include, exclude } = progress;
  if (faults.length > 0) {
    const shown = faults.slice(0, MAX_FAULTS_SHOWN).join("\n  ");
    throw invalidInput(
      `${name} has ${counted(faults.length, "bad line")}, so nothing was changed.\n  ${shown}`,
      "bad_scope_entry",
    );
  }
  if (include.length + exclude.length === 0) throw invalidInput(`${name} names no target.`, "bad_scope_entry");
  return side === "exclude"
    ? { include: [], exclude: [...include, ...exclude], ignored }
    : { include, exclude, ignored };
}

function layoutOf(text: string, name: string): { columns?: string[]; rows: Row[] } {
  try {
    return tableIn(text) ?? { rows: text.split("\n").map((line, at) => ({ line: at + 1, cells: [line] })) };
  } catch (error) {
    throw invalidInput(
      `${name} cannot be read as a table, so nothing was changed. ${messageOf(error)}`,
      "bad_scope_entry",
    );
  }
}
