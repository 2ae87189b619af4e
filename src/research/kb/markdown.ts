import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { cutText } from "../../core/text.ts";
import type { DraftSection } from "./document.ts";
import { pack, plainText } from "./passages.ts";

/** Small enough that several fit one result for a model. */
const MAX_SECTION_CHARS = 3000;

const MAX_HEADING_CHARS = 300;

/** The lexer's time can grow with the square of what it is given. */
const MAX_LEXED_CHARS = 10_000;
const UP_TO_UNINDENTED_LINE = /^.*\n(?=\S)/s;

/** Most blocks have none, and need not be read any closer. */
const SITE_MARKUP = /\]\((?!https?:)|!\[|\{: |\[\[_TOC_/;
const SITE_DIRECTIVES = /\{: [^}\n]{0,200}\}|\[\[_TOC_\]\]/g;
const REFERENCES_HEADING = /^(references?|related articles|further reading|see also|authors?|list of mapped cwes)\b/i;

/** Splits at headings of levels 1 to 3. Text before the first one, or under the title, has the heading "". */
export function splitSections(markdown: string): { title: string | undefined; sections: DraftSection[] } {
  let current = { level: 0, heading: "", text: "" };
  const parts = [current];
  for (const block of blocksOf(markdown)) {
    if (startsSection(block)) {
      current = { level: block.depth, heading: cutText(plainText(block.text), MAX_HEADING_CHARS), text: "" };
      parts.push(current);
    } else current.text += block.raw;
  }

  const titled = parts[1]?.level === 1 || /^(playbook|role):/i.test(parts[1]?.heading ?? "") ? parts[1] : undefined;
  const sections: DraftSection[] = [];
  let emptyParent = "";
  let referencesLevel = Infinity;
  for (const part of parts) {
    const own = part === titled ? "" : part.heading;
    if (part.level <= referencesLevel) referencesLevel = REFERENCES_HEADING.test(own) ? part.level : Infinity;
    const heading = [emptyParent, own].filter(Boolean).join(" › ");
    const text = part.text.replace(/^\n+/, "").trimEnd();
    emptyParent = text ? "" : heading.slice(-MAX_HEADING_CHARS);
    if (text) sections.push({ heading, text, unsearched: referencesLevel < Infinity });
  }
  if (emptyParent) sections.push({ heading: emptyParent, text: "" });
  return { title: titled?.heading, sections };
}

/** A rule typed straight under a paragraph makes all of it a heading, which no author means. */
function startsSection(block: MarkedToken): block is Tokens.Heading {
  if (block.type !== "heading" || block.depth > 3 || block.text === "") return false;
  return /^ *#/.test(block.raw) || /^.{1,120}$/.test(block.text);
}

/** Takes these for plain text, so that they stay exactly as written and hide no heading or link. */
class PlainTokenizer extends Tokenizer {
  override blockquote(): undefined {}
  override emStrong(): undefined {}
  override def(): undefined {}
  override html(): undefined {}
}

/** The outermost blocks, read a stretch at a time. A list or paragraph that is longer than that comes as several. */
function blocksOf(markdown: string): MarkedToken[] {
  const lexer = new Lexer({ gfm: true, tokenizer: new PlainTokenizer() });
  const lex = lexer.blockTokens.bind(lexer);
  // What a list holds is not read, since deep nesting would overflow the stack.
  lexer.blockTokens = () => lexer.tokens;
  const blocks: Token[] = [];
  for (let rest = markdown; rest !== ""; ) {
    const reach = cutText(rest, MAX_LEXED_CHARS);
    const stretch = reach === rest ? rest : (UP_TO_UNINDENTED_LINE.exec(reach)?.[0] ?? reach);
    const fenced = lexer.tokenizer.fences(rest);
    const found = fenced ? [fenced] : lex(stretch, []);
    // The last block may go on past the cut.
    if (stretch !== rest && found.length > 1) found.pop();
    blocks.push(...found);
    rest = rest.slice(found.reduce((length, { raw }) => length + raw.length, 0));
  }
  return blocks as MarkedToken[];
}

/** Images and links to neighbouring files lead nowhere outside the site. Code is left as it is. */
export function withoutSiteMarkup(markdown: string): string {
  const rewritten = (block: MarkedToken): string => {
    const isFenced = block.type === "code" && block.codeBlockStyle !== "indented";
    if (isFenced || !SITE_MARKUP.test(block.raw)) return block.raw;
    return rewrittenSpans(Lexer.lexInline(block.raw, { tokenizer: new PlainTokenizer() }));
  };
  return SITE_MARKUP.test(markdown) ? blocksOf(markdown).map(rewritten).join("") : markdown;
}

function rewrittenSpans(spans: readonly Token[]): string {
  return (spans as MarkedToken[])
    .map((span, at) => {
      if (span.type === "image") return "";
      if (span.type === "text") return span.raw.replace(SITE_DIRECTIVES, "");
      if (span.type !== "link" || span.raw.startsWith("<")) return span.raw;
      const label = rewrittenSpans(span.tokens);
      // "handlers[name](event)" is code that nobody marked as such.
      const isKept = /^(https?|mailto):/.test(span.href) || /[\w\]]/.test(spans[at - 1]?.raw.at(-1) ?? "");
      return isKept ? span.raw.replace(span.text, () => label) : label;
    })
    .join("");
}

/** The marks of the code block that is still open at the end, however deep in a list it stands. */
function openFence(markdown: string): string | undefined {
  const last = blocksOf(`${markdown.replace(/^[ \t]+/gm, "")}\n\nend`).at(-1);
  return last?.type === "code" ? /^(`+|~+)/.exec(last.raw)?.[0] : undefined;
}

/** A long section as several with the same heading. A code block that is cut is closed, and opened again. */
export function boundedSections(section: DraftSection): DraftSection[] {
  if (section.text.length <= MAX_SECTION_CHARS) return [section];
  let fence: string | undefined;
  return pack(section.text, MAX_SECTION_CHARS, ["\n\n", "\n", " "]).map((piece) => {
    const opening = fence ? `${fence}\n` : "";
    fence = openFence(opening + piece);
    return { ...section, text: opening + piece + (fence ? `\n${fence}` : "") };
  });
}
