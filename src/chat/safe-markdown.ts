import { printable } from "../core/text.ts";

/** Stricter than any Markdown reader, on purpose: a line taken for code that a viewer takes for prose goes unescaped. */
const FENCE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)$/;

/**
 * A model's Markdown, made so that a viewer loads nothing from it: an image's address could carry the conversation
 * out. Images and HTML are escaped everywhere but in code blocks, whose fences are moved to the margin, where no viewer
 * can read them as anything else.
 */
export function inertMarkdown(markdown: string): string {
  let open: string | undefined;
  const lines = printable(markdown)
    .split("\n")
    .map((line) => {
      const [, , fence, rest = ""] = FENCE.exec(line) ?? [];
      if (open === undefined) {
        open = fence;
        return fence === undefined ? inertLine(line) : line.trimStart();
      }
      if (fence?.startsWith(open) && /^[ \t]*$/.test(rest)) open = undefined;
      return line;
    });
  return [...lines, open ?? ""].join("\n").trimEnd();
}

/** Viewers disagree on where a code span ends, so one is treated as prose. A zero-width space is invisible in both. */
function inertLine(line: string): string {
  return line.replace(/<(?=[A-Za-z/!?])(?!https?:\/\/[^\s<>]*>)|!(?=\[)/g, "$&\u200b");
}
