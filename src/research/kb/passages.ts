/** Every search cuts a snippet from these passages, so this file loads no Markdown parser. */
import { cutText } from "../../core/text.ts";

/** About a paragraph: the unit that is indexed, and that a snippet is taken from. */
const PASSAGE_CHARS = 320;

export function passagesOf(sectionText: string): string[] {
  return pack(sectionText, PASSAGE_CHARS, ["\n\n", "\n", ". "], 2).map(plainText).filter(Boolean);
}

/** Pieces of about `size`, at most `stretch` times that, each ending at the best separator within reach. */
export function pack(text: string, size: number, separators: readonly string[], stretch = 1): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > size * stretch) {
    const reach = cutText(rest, size * stretch);
    const ends = separators.map((separator) => {
      const at = stretch > 1 ? reach.indexOf(separator, size / 2) : reach.lastIndexOf(separator);
      return at >= size / 2 ? at + separator.length : undefined;
    });
    const end = ends.find((at) => at !== undefined) ?? (reach.lastIndexOf(" ") + 1 || reach.length);
    pieces.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end);
  }
  return [...pieces, rest];
}

/**
 * The words of some Markdown on one line, without link targets and markup. It is given pieces that were cut anywhere,
 * even inside a code block or a table, which a lexer would misread.
 */
export function plainText(markdown: string): string {
  return markdown
    .replace(/!\[[^\]\n]{0,300}\]\([^)\n]{0,1000}\)|\{: [^}\n]{0,200}\}/g, "")
    .replace(/\[([^\]\n]{1,300})\](\([^)\n]{0,1000}\)|\[[\w -]{0,40}\])/g, "$1")
    .replace(/^ {0,3}\[[^\]\n]{1,100}\]: .*$|^[ \t]*(```|~~~).*$|^[ \t|:-]+$/gm, "")
    .replace(
      /<https?:[^>\s]{1,1000}>|<\/?(?:br|p|div|span|t[rdh]|table|tbody|thead|[uo]l|li|strong|em)\b[^>\n]{0,200}>/g,
      " ",
    )
    .replace(/^[ \t]*(#{1,6}|>|[*+-]|!!! \w+) |\*\*|`/gm, "")
    .replace(/\s+/g, " ")
    .trim();
}
