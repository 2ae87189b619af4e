import { CsvError, parse } from "csv-parse/sync";
import { Unreadable } from "../../core/data-file.ts";
import type { Message } from "../../core/message.ts";
import type { Format } from "../formats.ts";
import { idsIn } from "../ids.ts";
import { messages } from "../messages.ts";
import { ASSET_FIELDS, fieldKey, ID_FIELD, TITLE_FIELD } from "./fields.ts";
import type { Reader, Row, Sink } from "./reader.ts";
import { readProse } from "./text.ts";

/** CSV with any usual delimiter, cells copied from a spreadsheet, or a table in Markdown or Jira's markup. */
export interface Table {
  /** The header, in `fieldKey` form. */
  columns: string[];
  delimiter: string;
  /** What stands above the header. */
  preamble: string;
  /** From the header on. */
  body: string;
}

export interface Cells {
  /** The first of these columns that has a value in this row. */
  first(...columns: readonly string[]): string | undefined;
  /** The ids in all the columns whose names pass. */
  idsUnder(isWanted: (column: string) => boolean): string[];
}

/** Qualys puts the scan's settings and a summary above its header. */
const HEADER_WITHIN_LINES = 200;
const HEADER_WITHIN_CHARS = 1_000_000;
const MAX_HEADER_CHARS = 10_000;
/** A wider table is an export, which has no words below it. */
const MAX_HANDMADE_COLUMNS = 6;
const MAX_HEADING_WORDS = 4;
const MAX_COLUMNS = 300;
const DELIMITERS = ["\t", ",", ";", "|"];

/** A table is known by its header: the first row that names a column of ids, or of assets and of findings. */
export function tableIn(text: string): Table | undefined {
  const lines = text.slice(0, HEADER_WITHIN_CHARS).split("\n", HEADER_WITHIN_LINES);
  const headers: Table[] = [];
  let offset = 0;
  for (const [at, line] of lines.entries()) {
    const header = headerIn(line, lines.slice(at + 1));
    if (header) headers.push({ ...header, preamble: text.slice(0, offset), body: text.slice(offset) });
    if (header?.columns.some(namesFinding)) return headers.at(-1);
    offset += line.length + 1;
  }
  return headers[0];
}

function namesFinding(column: string): boolean {
  return ID_FIELD.test(column) || column === "qid";
}

function headerIn(line: string, linesBelow: string[]): Pick<Table, "columns" | "delimiter"> | undefined {
  if (line.length > MAX_HEADER_CHARS) return undefined;
  const delimiter = DELIMITERS.reduce((best, each) =>
    line.split(each).length > line.split(best).length ? each : best,
  );
  const columns = withSingleBars(line).split(delimiter).map(fieldKey);
  const names = columns.filter(Boolean);
  const isKnown = (name: string): boolean => namesFinding(name) || ASSET_FIELDS.includes(name);
  if (names.length < 2 || columns.length > MAX_COLUMNS || !names.some(isKnown) || idsIn(line).length > 0)
    return undefined;
  if (names.filter((name) => isKnown(name) || TITLE_FIELD.test(name)).length > 1) return { columns, delimiter };
  // "Server, router and firewall are affected" is a sentence: its parts are long, and no row follows it.
  const isSentence = line.split(delimiter).some((cell) => cell.trim().split(" ").length > MAX_HEADING_WORDS);
  const next = linesBelow.find((below) => below.trim() !== "") ?? "";
  return !isSentence && next.split(delimiter).length >= Math.min(columns.length, 3)
    ? { columns, delimiter }
    : undefined;
}

/** Jira doubles the bars of a header. */
function withSingleBars(line: string): string {
  return line.startsWith("||") ? line.replaceAll("||", "|") : line;
}

/** The reader of a format that is a table, from how it is recognised and what one row says: a finding, or a remark. */
export function tableReader(
  format: Format,
  recognises: (has: (column: string) => boolean) => boolean,
  rowOf: (cells: Cells, columns: readonly string[]) => Row | Message,
): Reader<Table> {
  return {
    format,
    recognises: ({ columns }) => recognises((column) => columns.includes(column)),
    read(table, sink) {
      readProse(table.preamble, sink);
      readRows(table, sink, (cells) => rowOf(cells, table.columns));
    },
  };
}

function readRows(table: Table, sink: Sink, rowOf: (cells: Cells) => Row | Message): void {
  const { columns } = table;
  const width = columns.findLastIndex(Boolean) + 1;
  const prose: string[] = [];
  const ragged: number[] = [];
  let isBelowTable = false;
  eachRecord(table, (values, line) => {
    if (values.every((value) => /^[\s:-]*$/.test(value))) {
      isBelowTable ||= values.length === 1;
      prose.push("");
      return;
    }
    const isTooLong = values.slice(columns.length).some((value) => value.trim() !== "");
    const row = rowOf(cellsOf(values, columns));
    if ("code" in row) return sink.note(row);
    if (
      values.length === 1 ||
      (isBelowTable && values.length !== columns.length && columns.length <= MAX_HANDMADE_COLUMNS)
    ) {
      prose.push(values.join(`${table.delimiter} `));
      // Words below a table end their line, and an export that was cut does not.
      if (table.body.endsWith(`\n${values[0]}`) && columns.length > MAX_HANDMADE_COLUMNS) ragged.push(line);
      return;
    }
    if (isTooLong || values.length < width) ragged.push(line);
    // With cells to spare, which is which cannot be told, so no id of the row is left out.
    sink.add(isTooLong ? { ...row, ids: idsIn(values.join("\n")), closedAs: undefined } : row);
  });
  readProse(prose.join("\n"), sink);
  const [line] = ragged;
  if (line !== undefined) sink.note(messages.ragged_rows({ count: ragged.length, line }));
}

/** Leaves out the header, also where joined files repeat it. */
function eachRecord({ delimiter, preamble, body }: Table, visit: (values: string[], line: number) => void): void {
  const linesAbove = preamble.split("\n").length - 1;
  let lastLine = linesAbove;
  let header: string[] | undefined;
  try {
    parse(body.replace(/^.*/, withSingleBars), {
      delimiter,
      record_delimiter: "\n",
      quote: delimiter === "|" && /^\s*\|/.test(body) ? false : '"',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      on_record(values, { lines }) {
        header ??= values;
        if (header.some((name, at) => name !== values[at])) visit(values, lastLine + 1);
        lastLine = linesAbove + lines;
        return null;
      },
    });
  } catch (error) {
    throw error instanceof CsvError ? new Unreadable(messages.quote_not_closed(), lastLine + 1) : error;
  }
}

function cellsOf(values: readonly string[], columns: readonly string[]): Cells {
  return {
    first(...wanted) {
      for (const column of wanted) {
        const value = values[columns.indexOf(column)]?.trim();
        if (value && !/^(-|n\/a)$/i.test(value)) return value;
      }
      return undefined;
    },
    idsUnder: (isWanted) => idsIn(values.filter((_, at) => isWanted(columns[at] ?? "")).join("\n")),
  };
}

/** Those of a scanner's column of CVEs. A template may leave that out, and then a finding's title is all there is. */
export function scannerIds(cells: Cells, columns: readonly string[]): string[] {
  const field = columns.some((column) => ID_FIELD.test(column)) ? ID_FIELD : TITLE_FIELD;
  return cells.idsUnder((column) => field.test(column));
}
