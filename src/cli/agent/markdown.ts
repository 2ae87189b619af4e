import { LineReader, type MarkdownLine, readLine } from "../../core/markdown-lines.ts";
import { printable } from "../../core/text.ts";
import type { Terminal } from "../terminal.ts";
import { visibleLength } from "../views/width.ts";
import { hasOpenSpan, inlineWords } from "./markdown-inline.ts";
import { tableView } from "./markdown-table.ts";

const MAX_COLUMNS = 120;

/** Enough of a line to tell that it is prose, and of what kind. */
const PROSE_START = /^\s*(?!\s|```|~~~|\||[-*_\s]+$)\S+\s+\S/;

interface Prose {
  /** Opens each further row. */
  hanging: string;
  paint(text: string): string;
  column: number;
  isRowEmpty: boolean;
  /** Words that wait for the end of a span. */
  held: string;
}

/** Renders Markdown for a terminal as it arrives: prose word by word, code line by line, a table once it is whole. */
export class MarkdownStream {
  readonly #write: (text: string) => void;
  readonly #terminal: Terminal;
  #pending = "";
  #prose: Prose | undefined;
  #lines = new LineReader();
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
    if (!this.#prose && !this.#lines.isInCode && PROSE_START.test(unfinished)) {
      this.#pending = this.#beginProse(readLine(unfinished));
    }
    if (this.#prose) this.#pending = this.#wholeWords(this.#pending, this.#prose);
  }

  /** Writes what is held back, and leaves the cursor at the start of a line. */
  end(): void {
    if (this.#pending !== "" || this.#prose) this.#endLine(this.#pending);
    this.#endTable();
    this.#pending = "";
    this.#lines = new LineReader();
  }

  #endLine(text: string): void {
    if (this.#prose) {
      const last = this.#wholeWords(text, this.#prose);
      this.#words(this.#prose.held + last, this.#prose);
      this.#prose = undefined;
      this.#write("\n");
      return;
    }
    const { dim, cyan } = this.#terminal;
    const line = this.#lines.next(text);
    if (line.kind === "code") {
      this.#write(`  ${cyan(printable(text))}\n`);
    } else if (line.mark === "" && line.rest.startsWith("|")) {
      if (line.kind !== "divider") this.#rows.push(text);
    } else if (line.kind === "fence" || line.kind === "rule") {
      this.#endTable();
      if (line.kind === "rule") this.#write(`${dim("─".repeat(40))}\n`);
    } else {
      this.#endLine(this.#beginProse(line));
    }
  }

  /** Writes the line's bullet or indentation, and returns the rest of it. */
  #beginProse({ kind, indent, mark, rest }: MarkdownLine): string {
    this.#endTable();
    const { bold, dim } = this.#terminal;
    const symbol = kind === "quote" ? `${dim("│")} ` : kind === "item" ? `${mark.replace(/^\D$/, "•")} ` : "";
    const lead = " ".repeat(Math.min(indent.length, 16)) + symbol;
    const column = visibleLength(lead);
    this.#write(lead);
    this.#prose = {
      hanging: kind === "quote" ? lead : " ".repeat(column),
      paint: kind === "heading" ? bold : String,
      column,
      isRowEmpty: true,
      held: "",
    };
    return rest;
  }

  /** Takes one word at a time, so that where the answer was split changes nothing. Returns the last, which may go on. */
  #wholeWords(text: string, prose: Prose): string {
    const words = text.split(/(?<=[ \t])(?=\S)/);
    for (const word of words.slice(0, -1)) {
      prose.held += word;
      if (hasOpenSpan(prose.held)) continue;
      this.#words(prose.held, prose);
      prose.held = "";
    }
    return words.at(-1) ?? "";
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
      .filter((row) => /[^\s|]/.test(row))
      .map((row) => cellsOf(row).map((cell) => inlineWords(cell, this.#terminal).join(" ")));
    if (rows.length > 0) this.#write(`${tableView(rows, this.#terminal)}\n`);
  }
}

/** Not by marked, which drops the cells of a row that has more than its head. */
function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/);
}
