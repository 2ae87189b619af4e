import { printable } from "../../core/text.ts";
import type { Terminal } from "../terminal.ts";
import { visibleLength } from "../views/layout.ts";
import { hasOpenSpan, inlineWords } from "./markdown-inline.ts";
import { tableView } from "./markdown-table.ts";

const MAX_COLUMNS = 120;

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const RULE = /^\s*([-*_])(\s*\1){2,}\s*$/;
const TABLE_DIVIDER = /^[\s|:-]+$/;
/** Indentation, then the mark of a heading, quotation or list item, if there is one. */
const LEAD = /^(\s*)(?:(#{1,6}|>|[-*+]|\d{1,3}[.)])\s+)?/;
/** Enough of a line to tell that it is prose, and of what kind. */
const PROSE_START = /^\s*(?!```|~~~|\||[-*_\s]+$)\S+\s+\S/;

interface Prose {
  /** Opens each further row. */
  hanging: string;
  paint(text: string): string;
  column: number;
  isRowEmpty: boolean;
}

/** Renders Markdown for a terminal as it arrives: prose word by word, code line by line, a table once it is whole. */
export class MarkdownStream {
  readonly #write: (text: string) => void;
  readonly #terminal: Terminal;
  #pending = "";
  #prose: Prose | undefined;
  #fence: string | undefined;
  #rows: string[] = [];

  constructor(write: (text: string) => void, terminal: Terminal) {
    this.#write = write;
    this.#terminal = terminal;
  }

  push(delta: string): void {
    const lines = (this.#pending + delta).split(/\r?\n/);
    const unfinished = lines.pop() ?? "";
    for (const line of lines) this.#endLine(line);
    this.#pending = unfinished;
    if (!this.#prose && this.#fence === undefined && PROSE_START.test(unfinished)) {
      this.#pending = this.#beginProse(unfinished);
    }
    const ready = /^.*\s(?=\S)/s.exec(this.#pending)?.[0];
    if (!this.#prose || ready === undefined || hasOpenSpan(ready)) return;
    this.#pending = this.#pending.slice(ready.length);
    this.#words(ready, this.#prose);
  }

  /** Writes what is held back, and leaves the cursor at the start of a line. */
  end(): void {
    if (this.#pending !== "" || this.#prose) this.#endLine(this.#pending);
    this.#endTable();
    this.#pending = "";
    this.#fence = undefined;
  }

  #endLine(line: string): void {
    const { dim, cyan } = this.#terminal;
    const fence = FENCE.exec(line)?.[1];
    if (this.#prose) {
      this.#words(line, this.#prose);
      this.#prose = undefined;
      this.#write("\n");
    } else if (this.#fence !== undefined) {
      if (fence?.startsWith(this.#fence) && line.trim() === fence) this.#fence = undefined;
      else this.#write(`  ${cyan(printable(line))}\n`);
    } else if (line.trimStart().startsWith("|")) {
      this.#rows.push(line);
    } else if (fence !== undefined || RULE.test(line)) {
      this.#endTable();
      this.#fence = fence;
      if (fence === undefined) this.#write(`${dim("─".repeat(40))}\n`);
    } else {
      this.#endLine(this.#beginProse(line));
    }
  }

  /** Writes the line's bullet or indentation, and returns the rest of it. */
  #beginProse(line: string): string {
    this.#endTable();
    const { bold, dim } = this.#terminal;
    const [whole = "", spaces = "", mark = ""] = LEAD.exec(line) ?? [];
    const indent = " ".repeat(Math.min(spaces.length, 16));
    const isHeading = mark.startsWith("#");
    const symbol = mark === ">" ? dim("│") : mark.replace(/^[-*+]$/, "•");
    const lead = isHeading || mark === "" ? indent : `${indent}${symbol} `;
    const column = visibleLength(lead);
    this.#write(lead);
    this.#prose = {
      hanging: mark === ">" ? lead : " ".repeat(column),
      paint: isHeading ? bold : String,
      column,
      isRowEmpty: true,
    };
    return line.slice(whole.length);
  }

  #words(text: string, prose: Prose): void {
    const width = Math.min(this.#terminal.columns - 1, MAX_COLUMNS);
    for (const word of inlineWords(text, this.#terminal)) {
      const length = visibleLength(word);
      const wraps = !prose.isRowEmpty && prose.column + 1 + length > width;
      const gap = wraps ? `\n${prose.hanging}` : prose.isRowEmpty ? "" : " ";
      this.#write(gap + prose.paint(word));
      prose.column = (wraps ? visibleLength(prose.hanging) : prose.column + gap.length) + length;
      prose.isRowEmpty = false;
    }
  }

  #endTable(): void {
    const rows = this.#rows
      .splice(0)
      .filter((row) => !TABLE_DIVIDER.test(row))
      .map((row) => cellsOf(row).map((cell) => inlineWords(cell, this.#terminal).join(" ")));
    if (rows.length > 0) this.#write(`${tableView(rows, this.#terminal)}\n`);
  }
}

function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/);
}
