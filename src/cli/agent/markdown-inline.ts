import { printable } from "../../core/text.ts";
import type { Terminal } from "../terminal.ts";

/** Emphasis only counts at the edge of a word, so that `*.example.com` and a CPE's stars are left as they are. */
const SPAN =
  /(?<ticks>`+)(?<code>.+?)\k<ticks>|\*\*(?<strong>\S.*?)\*\*|(?<![^\s(])\*(?<stress>[\p{L}\p{N}][^*]*?)(?<=\S)\*(?![^\s.,;:!?)])|!?\[(?<label>[^[\]]*)\]\((?<url>[^\s)]+)\)|\\(?<escaped>[*_`|[\]])/gu;

/** Whether more text could still change how this text is shown. */
export function hasOpenSpan(text: string): boolean {
  return /`|\*\*|(?<![^\s(])\*[\p{L}\p{N}]|\[[^\]]*$/u.test(text.replace(SPAN, "x"));
}

/** The words of a line, each painted by itself, so that a row may break between any two. */
export function inlineWords(text: string, terminal: Terminal): string[] {
  return painted(printable(text), terminal)
    .split(/[ \t]+/)
    .filter(Boolean);
}

function painted(text: string, terminal: Terminal): string {
  const byWord = (words: string, paint: (word: string) => string): string => words.replace(/[^ \t]+/g, paint);
  let result = "";
  let from = 0;
  for (const match of text.matchAll(SPAN)) {
    const { code, strong, stress, label = "", url, escaped } = match.groups ?? {};
    result += text.slice(from, match.index);
    from = match.index + match[0].length;
    if (code !== undefined) result += byWord(code, terminal.cyan);
    // A link's address is always shown: its label could say anything.
    else if (url !== undefined)
      result += label === url ? url : `${painted(label, terminal)} ${terminal.dim(`(${url})`)}`;
    else result += escaped ?? byWord(painted(strong ?? stress ?? "", terminal), terminal.bold);
  }
  return result + text.slice(from);
}
