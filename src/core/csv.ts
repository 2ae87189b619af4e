import { printable } from "./text.ts";

export type CsvRow<Column extends string> = Partial<Record<Column, string | number | null>>;

/** RFC 4180, under a header. Outside text stays text in a spreadsheet. */
export function toCsv<Column extends string>(columns: readonly Column[], rows: readonly CsvRow<Column>[]): string {
  const lines = [columns, ...rows.map((row) => columns.map((column) => cell(row[column])))];
  return lines.map((cells) => `${cells.join(",")}\r\n`).join("");
}

/** A spreadsheet runs a cell that starts like a formula, an npm scope's "@" included. The apostrophe keeps it text. */
function cell(value: string | number | null | undefined): string {
  const text = printable(String(value ?? "")).replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'");
  return /[",;\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
