import type { PageFormat } from "../schema.ts";
import { type Box, type Content, isBox, outermost, textOf } from "./tree.ts";

const BLOCK_TAGS = new Set(
  (
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tbody td tfoot th thead tr ul"
  ).split(" "),
);

const MAX_COLUMN_SPAN = 20;
const MAX_ROW_SPAN = 200;
/** Repeated cells may add this many times a table's own text, so that a small page cannot become a huge one. */
const MAX_REPEATED_SHARE = 4;
const MAX_CELL_CHARS = 3000;

export function isBlock(content: Content): boolean {
  return isBox(content) && BLOCK_TAGS.has(content.tag);
}

/** Link targets and images are left out: a reader cannot follow them, and they would cost most of the room. */
export function write(root: Box, format: PageFormat): string {
  return blocksOf(root, format).join("\n\n");
}

/** A table of values, as opposed to one that lays out a page. */
export function isDataTable(box: Box): boolean {
  if (box.tag !== "table" || box.attributes.role === "presentation") return false;
  if (outermost(box, ({ tag }) => /^(?:table|pre|h[12])$/.test(tag)).length > 0) return false;
  const rows = rowsOf(box);
  return (
    rows.some((cells) => cells.length > 1) && rows.flat().every((cell) => textOf(cell).trim().length <= MAX_CELL_CHARS)
  );
}

function blocksOf(box: Box, format: PageFormat): string[] {
  const blocks: string[] = [];
  let line = "";
  const endParagraph = (): void => {
    const lines = line.split("\n").map((text) => text.replace(/ +/g, " ").trim());
    blocks.push(
      lines
        .join("\n")
        .replace(/\n{3,}/g, "\n\n")
        .trim(),
    );
    line = "";
  };
  const visit = (content: Content): void => {
    if (!isBox(content)) line += content.replace(/\s+/g, " ");
    else if (content.tag === "br") line += "\n";
    else if (isBlock(content)) {
      endParagraph();
      for (const block of blockText(content, format)) blocks.push(block);
    } else if (content.tag === "code" && format === "markdown") line += inlineCode(codeText(content));
    else content.children.forEach(visit);
  };
  box.children.forEach(visit);
  endParagraph();
  return blocks.filter(Boolean);
}

function blockText(box: Box, format: PageFormat): string[] {
  if (box.tag === "pre") return [codeBlock(box, format)];
  if (box.tag === "ul" || box.tag === "ol") return [list(box, format)];
  if (isDataTable(box)) return table(box, format);
  const blocks = blocksOf(box, format);
  if (format === "text" || blocks.length === 0) return blocks;
  if (/^h[1-6]$/.test(box.tag)) return [`${"#".repeat(Number(box.tag[1]))} ${oneLine(blocks)}`];
  return box.tag === "blockquote" ? [blocks.join("\n\n").replace(/^/gm, "> ")] : blocks;
}

function list(box: Box, format: PageFormat): string {
  const items = box.children.map((item) => write({ ...box, children: [item] }, format)).filter(Boolean);
  if (format === "text") return items.join("\n");
  const first = Number(box.attributes.start) || 1;
  const marked = items.map((item, index) => {
    const marker = box.tag === "ol" ? `${first + index}. ` : "- ";
    return marker + item.replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length)}`);
  });
  return marked.join("\n");
}

function table(box: Box, format: PageFormat): string[] {
  const caption = outermost(box, ({ tag }) => tag === "caption").flatMap((found) => blocksOf(found, format));
  const rows = gridOf(box, format).filter((cells) => cells.some(Boolean));
  if (format === "text" || rows.length === 0) return [...caption, rows.map((cells) => cells.join("\t")).join("\n")];
  // Markdown drops the cells for which the first row has no column.
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const heading = Array.from({ length: width }, (_, column) => rows[0]?.[column] ?? "");
  const lines = [heading, heading.map(() => "---"), ...rows.slice(1)].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
  );
  return [...caption, lines.join("\n")];
}

function rowsOf(table: Box): Box[][] {
  const isCell = ({ tag }: Box): boolean => tag === "td" || tag === "th";
  return outermost(table, ({ tag }) => tag === "tr").map((row) => outermost(row, isCell));
}

/** A cell that spans rows is repeated in each, or the cells after it would stand under the wrong heading. */
function gridOf(table: Box, format: PageFormat): string[][] {
  const rows = rowsOf(table);
  const grid = rows.map((): string[] => []);
  let room = textOf(table).length * MAX_REPEATED_SHARE;
  for (const [row, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[row]?.[column] !== undefined) column++;
      const text = oneLine(blocksOf(cell, format));
      const width = spanOf(cell.attributes.colspan, MAX_COLUMN_SPAN);
      const height = column < MAX_COLUMN_SPAN ? spanOf(cell.attributes.rowspan, MAX_ROW_SPAN) : 1;
      for (const [below, line] of grid.slice(row, row + height).entries()) {
        if (below > 0) room -= text.length;
        line[column] = below === 0 || room >= 0 ? text : "";
        for (let beside = 1; beside < width; beside++) line[column + beside] = "";
      }
    }
  }
  return grid.map((line) => Array.from(line, (text) => text ?? ""));
}

function spanOf(attribute: string | undefined, max: number): number {
  return Math.min(Math.max(Number.parseInt(attribute ?? "", 10) || 1, 1), max);
}

function codeBlock(box: Box, format: PageFormat): string {
  const code = codeText(box).replace(/^\n+/, "").trimEnd();
  if (format === "text" || code === "") return code;
  const classes = [box, ...box.children.filter(isBox)].map(({ attributes }) => attributes.class).join(" ");
  const language = /\blang(?:uage)?-([\w+#-]{1,20})/.exec(classes)?.[1] ?? "";
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

function inlineCode(code: string): string {
  if (code.trim() === "") return code;
  const fence = backticksAround(code, 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + code + padding + fence;
}

function backticksAround(code: string, atLeast: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), atLeast));
}

/** Highlighters put each line in a block of its own, with no line break in the text. */
export function codeText(content: Content): string {
  if (!isBox(content)) return content;
  if (content.tag === "br") return "\n";
  const text = content.children.map(codeText).join("");
  return isBlock(content) && !text.endsWith("\n") ? `${text}\n` : text;
}

function oneLine(blocks: string[]): string {
  return blocks.join(" ").replace(/\s+/g, " ");
}
