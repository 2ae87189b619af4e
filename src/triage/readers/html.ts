import { Parser } from "htmlparser2";
import { Unreadable } from "../../core/data-file.ts";
import { idsIn } from "../ids.ts";
import { MAX_DEPTH } from "../limits.ts";
import { messages } from "../messages.ts";

const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|meta|body|div|p|table|ul|ol|h\d|span)[\s>]/i;
const ENDS_PARAGRAPH = /^(?:p|h\d|table|ul|ol|blockquote|pre|title)$/;
const ENDS_LINE = /^(?:br|div|li|tr|dd|dt)$/;

export function isHtml(text: string): boolean {
  return HTML_START.test(text.slice(0, 1000));
}

/** The words of a page, with each table as lines of cells between tabs. An id in a link's address is kept. */
export function textOfHtml(html: string): string {
  const pieces: string[] = [];
  const depths = { all: 0, hidden: 0, cell: 0, pre: 0 };
  let linked: string[] = [];
  const enter = (name: string, step: number): void => {
    depths.all += step;
    if (depths.all > MAX_DEPTH) throw new Unreadable(messages.nested_too_deep({ max_depth: MAX_DEPTH }));
    if (name === "script" || name === "style") depths.hidden += step;
    if (name === "td" || name === "th") depths.cell += step;
    if (name === "pre") depths.pre += step;
  };
  const parser = new Parser({
    onopentag(name, { href }) {
      enter(name, 1);
      if (name === "a") linked = idsIn(href);
      if (name === "table" || name === "div") pieces.push(depths.cell > 0 || pieces.at(-1)?.endsWith("\n") ? "" : "\n");
    },
    ontext(text) {
      if (depths.hidden > 0 || (text.trim() === "" && /[\t\n]$/.test(pieces.at(-1) ?? ""))) return;
      pieces.push(depths.pre > 0 ? text : text.replace(/\s+/g, " "));
    },
    onclosetag(name) {
      enter(name, -1);
      if (name === "a" && linked.length > 0) pieces.push(` ${linked.join(" ")} `);
      if (name === "td" || name === "th") pieces.push("\t");
      else if (name === "tr") pieces.push("\n");
      else if (ENDS_PARAGRAPH.test(name)) pieces.push(depths.cell > 0 ? "; " : "\n\n");
      else if (ENDS_LINE.test(name)) pieces.push(depths.cell > 0 ? "; " : "\n");
    },
  });
  parser.end(html);
  return pieces.join("").replaceAll("; \t", "\t");
}
