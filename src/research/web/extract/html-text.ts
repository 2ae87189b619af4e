import { decodeHTML } from "entities/decode";
import { excerpt } from "../../../core/text.ts";
import type { PageFormat } from "../schema.ts";
import { idsIn } from "./advisory-ids.ts";
import { findArticle } from "./article.ts";
import { withoutFrame, withoutSides, withoutTeasers } from "./boilerplate.ts";
import { type Box, outermost, type ParsedPage, parsePage, textOf } from "./tree.ts";
import { isDataTable, write } from "./write.ts";

const MAX_TITLE_CHARS = 300;
const MIN_ARTICLE_CHARS = 200;
/** A page with more is a listing or a manual, and too slow to search for an article. */
const MAX_ARTICLE_PAGE_ELEMENTS = 15_000;
/** On a technical page, an article smaller than this is likely one post of a thread. */
const MIN_TECHNICAL_SHARE = 0.5;

export function htmlText(html: string, format: PageFormat): { title: string; text: string } {
  const page = parsePage(html);
  if (!page) return { title: "", text: withoutTags(html) };
  const [headline] = outermost(page.body, ({ tag }) => tag === "h1");
  const title = excerpt(page.title.trim() || textOf(headline ?? ""), MAX_TITLE_CHARS);
  return { title, text: write(contentOf(page, headline), format) || write(page.body, format) };
}

/**
 * The article alone, unless that would lose an advisory id, a code block or a table: then the page without its frame.
 * A reader can skip a sidebar, but cannot know of a fixed version that was left out.
 */
function contentOf({ title, body, elements }: ParsedPage, headline: Box | undefined): Box {
  const unframed = withoutFrame(body);
  const found = elements <= MAX_ARTICLE_PAGE_ELEMENTS ? findArticle(title, withoutSides(unframed)) : undefined;
  if (!found || compact(found).length < MIN_ARTICLE_CHARS) return unframed;

  const ids = idsOf(unframed);
  const code = outermost(unframed, ({ tag }) => tag === "pre");
  if (ids.length === 0 && code.length === 0) return withLostTables(withoutTeasers(found), withoutSides(unframed));

  // Readability leaves out the headline, which is often the only place that has the id.
  const isIdInHeadline = headline && idsOf(headline).length > 0 && !compact(found).includes(compact(headline));
  const article = isIdInHeadline ? { ...found, children: [headline, ...found.children] } : found;
  const text = compact(article);
  const keptIds = new Set(idsOf(article));
  const isComplete =
    ids.every((id) => keptIds.has(id)) &&
    [...code, ...outermost(unframed, isDataTable)].every((box) => text.includes(compact(box))) &&
    text.length >= compact(unframed).length * MIN_TECHNICAL_SHARE;
  return isComplete ? article : unframed;
}

function withLostTables(article: Box, page: Box): Box {
  const text = compact(article);
  const hasHeadings = (table: Box): boolean => outermost(table, ({ tag }) => tag === "th").length > 0;
  const lost = outermost(page, isDataTable).filter((table) => hasHeadings(table) && !text.includes(compact(table)));
  return { ...article, children: [...article.children, ...lost] };
}

function idsOf(box: Box): string[] {
  return idsIn(write(box, "text"));
}

function compact(box: Box): string {
  return textOf(box).replace(/\s+/g, "");
}

/** The last resort, for markup that cannot be parsed in time. Each pattern also ends at the end, so none backtracks. */
function withoutTags(html: string): string {
  const shown = html.replace(/<!--.*?(?:-->|$)|<(script|style)\b.*?(?:<\/\1|$)[^>]*>?/gis, " ");
  const lines = shown.replace(/\s+/g, " ").split(/<(?:p|br|div|li|tr|h[1-6])\b[^>]*>?/i);
  const plain = (line: string): string => decodeHTML(line.replace(/<[a-z/!][^>]*>?/gi, " ")).replace(/ +/g, " ");
  return lines
    .map((line) => plain(line).trim())
    .filter(Boolean)
    .join("\n");
}
