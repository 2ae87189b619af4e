import * as z from "zod";
import { invalidInput } from "../core/problem.ts";
import { cutText } from "../core/text.ts";
import { messages } from "./messages.ts";

export const PageArgument = z.object({
  from: z.int().min(0).optional().describe("Only to continue a result that was cut: the number that it gave"),
});

const NOTICE_CHARS = 200;

/** The part of `text` from character `from` that fits `maxChars`, saying what was left out and how to get it. */
export function pageOf(tool: string, text: string, from: number, maxChars: number, firstPageChars = Infinity): string {
  if (from === 0 && text.length <= Math.min(maxChars, firstPageChars)) return text;
  if (from >= text.length) throw invalidInput(messages.page_past_end({ length: text.length }));
  let page = cutText(text.slice(from), Math.min(maxChars - NOTICE_CHARS, from === 0 ? firstPageChars : Infinity));
  if (from + page.length === text.length)
    return `${page}\n[Characters ${from}-${text.length} of ${text.length}: the end.]`;
  const lineEnd = page.lastIndexOf("\n") + 1;
  if (lineEnd > page.length / 2) page = page.slice(0, lineEnd);
  const next = from + page.length;
  return (
    `${page}\n[Characters ${from}-${next} of ${text.length}; the rest was left out. ` +
    `For more, call ${tool} with the same arguments and from=${next}.]`
  );
}
