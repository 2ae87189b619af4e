/**
 * Markdown's blocks, one line at a time. marked says what each line is, and is never given a whole answer: its tree has
 * no offsets, waits for the end of a block, and takes a stack frame for each level of nesting.
 */
import { Lexer, Tokenizer } from "marked";

export interface MarkdownLine {
  /** A "fence" opens or closes code, and a "divider" stands under a table's head. */
  kind: "fence" | "code" | "rule" | "divider" | "heading" | "quote" | "item" | "text";
  indent: string;
  /** Of a heading, a quotation or an item, such as "##" or "1.". Otherwise empty. */
  mark: string;
  /** What follows those. */
  rest: string;
}

/** Reads a line that is not in a code block. It need not have ended, once its second word has begun. */
export function readLine(line: string): MarkdownLine {
  const [lead = "", indent = "", word = "", gap] = /^(\s*)(\S*)([ \t]*)/.exec(line) ?? [];
  const kind = kindOf(line.trim(), gap ? word : "");
  const hasMark = kind === "heading" || kind === "quote" || kind === "item";
  return { kind, indent, mark: hasMark ? word : "", rest: line.slice((hasMark ? lead : indent).length) };
}

/** Reads whole lines in their order, and so knows which are code. */
export class LineReader {
  #fence: string | undefined;

  get isInCode(): boolean {
    return this.#fence !== undefined;
  }

  next(line: string): MarkdownLine {
    if (this.#fence === undefined) {
      const read = readLine(line);
      if (read.kind === "fence") this.#fence = /[`~]+/.exec(line)?.[0];
      return read;
    }
    const closes =
      line.includes(this.#fence) && !tokenizer().fences(`${this.#fence}\n${line.trim()}\nx`)?.raw.endsWith("x");
    if (closes) this.#fence = undefined;
    return { kind: closes ? "fence" : "code", indent: "", mark: "", rest: line };
  }
}

function kindOf(text: string, firstWord: string): MarkdownLine["kind"] {
  const marked = tokenizer();
  if (marked.fences(text)) return "fence";
  if (marked.hr(text)) return "rule";
  if (firstWord === ">") return "quote";
  if (marked.heading(`${firstWord} x`)) return "heading";
  if (marked.list(`${firstWord} x`)) return "item";
  // As its own head, because models miscount the columns.
  return marked.table(`${text}\n${text}`) ? "divider" : "text";
}

/** A lexer gives it its rules. A new one each time, because a lexer keeps all the text that it has met. */
function tokenizer(): Tokenizer {
  const tokenizer = new Tokenizer();
  new Lexer({ gfm: true, tokenizer });
  return tokenizer;
}
