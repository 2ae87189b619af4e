import type { Terminal } from "../terminal.ts";
import { table, wrap } from "../views/layout.ts";
import { visibleLength } from "../views/width.ts";

const MIN_WRAPPED_COLUMNS = 20;

/** A table too wide for the terminal has its longest column wrapped, or else becomes one block for each row. */
export function tableView(rows: string[][], terminal: Terminal): string {
  const widthOf = (text: string): number => Math.max(...text.split("\n").map(visibleLength));
  const aligned = table(rows, terminal);
  const excess = widthOf(aligned) - (terminal.columns - 1);
  const [heading = [], ...body] = rows;
  if (excess <= 0 || body.length === 0) return aligned;

  const widths = heading.map((_, column) => widthOf(rows.map((cells) => cells[column] ?? "").join("\n")));
  const longest = widths.indexOf(Math.max(...widths));
  const columns = Math.max(...widths) - excess;
  const wrapped = table(
    rows.flatMap((cells) => splitRow(cells, longest, wrap(cells[longest] ?? "", { ...terminal, columns }))),
    terminal,
  );
  if (columns >= MIN_WRAPPED_COLUMNS && widthOf(wrapped) < terminal.columns) return wrapped;

  const labelled = (cell: string, column: number): string =>
    wrap(cell, terminal, terminal.dim(`${heading[column] ?? ""}: `));
  return body.map((cells) => cells.map(labelled).join("\n")).join("\n\n");
}

function splitRow(cells: string[], column: number, lines: string): string[][] {
  return lines
    .split("\n")
    .map((line, index) => cells.map((cell, at) => (at === column ? line : index === 0 ? cell : "")));
}
