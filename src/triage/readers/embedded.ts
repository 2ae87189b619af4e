import { idsIn } from "../ids.ts";

const STARTS_WITHIN_CHARS = 100_000;
const START = /^(?:\{[ \t]*(?:$|")|\[[ \t]*(?:$|\{)|<\?xml )/m;
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", "<": ">" };

/** JSON or XML that starts a line of a longer text, as in a ticket's code block or below a command, and the words around it. */
export function embeddedIn(text: string): { document: string; around: string } | undefined {
  const start = text.slice(0, STARTS_WITHIN_CHARS).search(START);
  if (start <= 0) return undefined;
  const fence = text.indexOf("\n```", start);
  const last = text.lastIndexOf(CLOSERS[text.charAt(start)] ?? "", fence < 0 ? text.length : fence);
  const end = last > start ? last + 1 : text.length;
  const document = text.slice(start, end);
  // Without an id it is a payload or a setting, and no report.
  if (idsIn(document.slice(0, STARTS_WITHIN_CHARS)).length === 0 && document.length < STARTS_WITHIN_CHARS)
    return undefined;
  return { document, around: `${text.slice(0, start)}\n\n${text.slice(end)}` };
}
