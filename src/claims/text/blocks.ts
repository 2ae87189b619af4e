import { readLine } from "../../core/markdown-lines.ts";
import type { Span } from "./span.ts";

/** A heading, a paragraph, a list item or a table's head or row. A block speaks within those of less depth before it. */
export interface Block extends Span {
  depth: number;
  kind: "heading" | "paragraph" | "item" | "head" | "row";
  /** Of a row: its cells, and the texts of the cells that head them. */
  cells?: (Span & { heading: string })[];
}

const BOLD_LINE_DEPTH = 7;
const PARAGRAPH_DEPTH = 10;
const ITEM_DEPTH = 20;

const BOLD_LINE = /^\*\*[^*]+\*\*:?\s*$/;
const NO_WORDS = /^[\s|:-]*$/;
/** An item may stand in a quotation, and have a typographic bullet. */
const BEFORE_ITEM = /^[\s>]*•?/;

/** As much of Markdown as it takes to tell what belongs under what. `plain` is `plainOf(answer)`. */
export function blocksOf(answer: string, plain: string): Block[] {
  const lines = split({ start: 0, text: plain }, /\n/g);
  const writtenLines = answer.split("\n");
  const blocks: Block[] = [];
  let headings: string[] | undefined;
  for (const [number, line] of lines.entries()) {
    const { start, text } = line;
    const written = writtenLines[number] ?? "";
    if (!text.includes("|")) headings = undefined;
    if (NO_WORDS.test(text)) continue;

    const { kind, indent, mark, rest } = readLine(
      written.replace(BEFORE_ITEM, (lead) => lead.replaceAll(">", " ").replace("•", "-")),
    );
    const last = blocks.at(-1);
    const isHeading = kind === "heading" && /^ {0,3}#/.test(written);
    if (headings) {
      const cells = cellsOf(line).map((cell, column) => ({ ...cell, heading: headings?.[column] ?? "" }));
      blocks.push({ ...line, kind: "row", depth: ITEM_DEPTH, cells });
    } else if (text.includes("|") && readLine(writtenLines[number + 1] ?? "").kind === "divider") {
      const cells = cellsOf(line);
      headings = cells.map((cell) => cell.text.trim());
      blocks.push({ ...line, kind: "head", depth: ITEM_DEPTH, cells: cells.map((cell) => ({ ...cell, heading: "" })) });
    } else if (isHeading || BOLD_LINE.test(written)) {
      blocks.push({ ...line, kind: "heading", depth: isHeading ? mark.length : BOLD_LINE_DEPTH });
    } else if (kind === "item") {
      const from = written.length - rest.length;
      blocks.push({ start, text: " ".repeat(from) + text.slice(from), kind, depth: ITEM_DEPTH + indent.length });
    } else if (last && isWrapped(last, line, written)) {
      blocks.splice(-1, 1, { ...last, text: `${last.text} ${text}` });
    } else {
      // An indented line goes on with the item above it.
      const spaces = written.search(/\S/);
      blocks.push({ ...line, kind: "paragraph", depth: spaces >= 2 ? ITEM_DEPTH + spaces : PARAGRAPH_DEPTH });
    }
  }
  return blocks;
}

/** Whether a line goes on with the sentence of the one before it. */
function isWrapped({ kind, start, text }: Block, line: Span, written: string): boolean {
  const isNext = (kind === "paragraph" || kind === "item") && start + text.length + 1 === line.start;
  return isNext && /[a-z,]$/.test(text.slice(-1)) && /^\s*[a-z\d][^:]*$/.test(written);
}

function cellsOf(row: Span): Span[] {
  const cells = split(row, /(?<!\\)\|/g);
  const text = row.text.trim();
  return cells.slice(Number(text.startsWith("|")), text.endsWith("|") ? -1 : undefined);
}

/** `separator` matches one character. */
function split({ start, text }: Span, separator: RegExp): Span[] {
  let at = start;
  return text.split(separator).map((part) => {
    const span = { start: at, text: part };
    at += part.length + 1;
    return span;
  });
}
