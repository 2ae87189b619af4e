import { blank, type Span } from "./plain.ts";

/** A heading, a paragraph, a list item or a table's row. A block speaks within those of less depth before it. */
export interface Block extends Span {
  depth: number;
  kind: "heading" | "paragraph" | "item" | "row";
  /** Of a row: its cells, and the texts of the cells that head them. */
  cells?: (Span & { heading: string })[];
}

const BOLD_LINE_DEPTH = 7;
const PARAGRAPH_DEPTH = 10;
const ITEM_DEPTH = 20;

const HEADING = /^ {0,3}(#{1,6}) /;
const BOLD_LINE = /^\*\*[^*]+\*\*:?\s*$/;
const ITEM = /^([\s>]*)(?:[-*+•]|\d{1,3}[.)]) /;
const TABLE_RULE = /^[\s|:-]+$/;

/** As much of Markdown as it takes to tell what belongs under what. `plain` is `plainOf(answer)`. */
export function blocksOf(answer: string, plain: string): Block[] {
  const lines = split({ start: 0, text: plain }, /\n/g);
  const blocks: Block[] = [];
  let headings: string[] | undefined;
  for (const [number, line] of lines.entries()) {
    const { start, text } = line;
    const written = answer.slice(start, start + text.length);
    if (!text.includes("|")) headings = undefined;
    if (TABLE_RULE.test(text) || text === "") continue;

    const below = lines[number + 1]?.text ?? "";
    const [, hashes] = HEADING.exec(text) ?? [];
    const [marker, indent = ""] = ITEM.exec(written) ?? [];
    if (headings) {
      const cells = cellsOf(line).map((cell, column) => ({ ...cell, heading: headings?.[column] ?? "" }));
      blocks.push({ ...line, kind: "row", depth: ITEM_DEPTH, cells });
    } else if (text.includes("|") && TABLE_RULE.test(below) && below.includes("-")) {
      headings = cellsOf(line).map((cell) => cell.text.trim());
    } else if (hashes || BOLD_LINE.test(written)) {
      blocks.push({ ...line, kind: "heading", depth: hashes?.length ?? BOLD_LINE_DEPTH });
    } else if (marker) {
      blocks.push({
        start,
        text: blank(marker) + text.slice(marker.length),
        kind: "item",
        depth: ITEM_DEPTH + indent.length,
      });
    } else {
      // An indented line goes on with the item above it.
      const spaces = written.search(/\S/);
      blocks.push({ ...line, kind: "paragraph", depth: spaces >= 2 ? ITEM_DEPTH + spaces : PARAGRAPH_DEPTH });
    }
  }
  return blocks;
}

function cellsOf(row: Span): Span[] {
  const cells = split(row, /(?<!\\)\|/g);
  return row.text.trimStart().startsWith("|") ? cells.slice(1) : cells;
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
