import { cutText } from "../../core/text.ts";
import type { DraftSection } from "./document.ts";

/** Small enough that several fit one result for a model. */
const MAX_SECTION_CHARS = 3000;
/** About a paragraph: the unit that is indexed, and that a snippet is taken from. */
const PASSAGE_CHARS = 320;

const MAX_HEADING_CHARS = 300;

const REFERENCES_HEADING = /^(references?|related articles|further reading|see also|authors?|list of mapped cwes)\b/i;

/** Splits at headings of levels 1 to 3. Text before the first one, or under the title, has the heading "". */
export function splitSections(markdown: string): { title: string | undefined; sections: DraftSection[] } {
  const parts = [{ level: 0, heading: "", lines: [] as string[] }];
  let fence: string | undefined;
  for (const line of markdown.split("\n")) {
    const lines = parts.at(-1)?.lines ?? [];
    const wasFenced = fence !== undefined;
    fence = fenceAfter(line, fence);
    const hashes = wasFenced ? null : /^ {0,3}(#{1,3})[ \t\u00a0]+(\S.*)$/.exec(line);
    if (hashes) {
      parts.push({ level: hashes[1]?.length ?? 1, heading: headingText(hashes[2] ?? ""), lines: [] });
    } else if (!wasFenced && underlines(line, lines)) {
      parts.push({ level: line.startsWith("=") ? 1 : 2, heading: headingText(lines.pop() ?? ""), lines: [] });
    } else lines.push(line);
  }

  const titled = parts[1]?.level === 1 || /^(playbook|role):/i.test(parts[1]?.heading ?? "") ? parts[1] : undefined;
  const sections: DraftSection[] = [];
  let emptyParent = "";
  let referencesLevel = Infinity;
  for (const part of parts) {
    const own = part === titled ? "" : part.heading;
    if (part.level <= referencesLevel) referencesLevel = REFERENCES_HEADING.test(own) ? part.level : Infinity;
    const heading = [emptyParent, own].filter(Boolean).join(" › ");
    const text = part.lines.join("\n").replace(/^\n+/, "").trimEnd();
    emptyParent = text ? "" : heading.slice(-MAX_HEADING_CHARS);
    if (text) sections.push({ heading, text, unsearched: referencesLevel < Infinity });
  }
  if (emptyParent) sections.push({ heading: emptyParent, text: "" });
  return { title: titled?.heading, sections };
}

/** The fence that is open after this line. */
function fenceAfter(line: string, open: string | undefined): string | undefined {
  const [, marks, rest = ""] = /^\s*(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
  if (marks === undefined) return open;
  if (open === undefined) return rest.includes("```") ? undefined : marks;
  return marks.startsWith(open) && rest.trim() === "" ? undefined : open;
}

function underlines(line: string, before: readonly string[]): boolean {
  return /^(={3,}|-{3,})\s*$/.test(line) && /^[\p{L}\d].{0,120}$/u.test(before.at(-1) ?? "") && !before.at(-2)?.trim();
}

function headingText(markdown: string): string {
  return cutText(plainText(markdown.trimEnd().replace(/ #+$/, "")), MAX_HEADING_CHARS);
}

/** A long section as several with the same heading. A code block that is cut is closed, and opened again. */
export function boundedSections(section: DraftSection): DraftSection[] {
  if (section.text.length <= MAX_SECTION_CHARS) return [section];
  let fence: string | undefined;
  return pack(section.text, MAX_SECTION_CHARS, ["\n\n", "\n", " "]).map((piece) => {
    const opening = fence ? `${fence}\n` : "";
    fence = piece.split("\n").reduce((open, line) => fenceAfter(line, open), fence);
    return { ...section, text: opening + piece + (fence ? `\n${fence}` : "") };
  });
}

export function passagesOf(sectionText: string): string[] {
  return pack(sectionText, PASSAGE_CHARS, ["\n\n", "\n", ". "], 2).map(plainText).filter(Boolean);
}

/** Pieces of about `size`, at most `stretch` times that, each ending at the best separator within reach. */
function pack(text: string, size: number, separators: readonly string[], stretch = 1): string[] {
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

/** The words of some Markdown on one line, without link targets and markup. */
function plainText(markdown: string): string {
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
