import { Readability } from "@mozilla/readability";
import { escapeAttribute, escapeText } from "entities/escape";
import { parseHTML } from "linkedom";
import { isSection } from "./boilerplate.ts";
import { type Box, type Content, isBox, parsePage } from "./tree.ts";
import { codeText } from "./write.ts";

const VOID_TAGS = new Set("br hr img input meta link source wbr area base col embed param track".split(" "));
const KEPT_ATTRIBUTES = ["class", "id", "role", "href", "itemprop", "rel", "start", "colspan", "rowspan"];
/** Readability's time grows faster than the page. */
const MAX_HTML_CHARS = 1_000_000;

/** The part of a page that Readability takes for its article, if it finds one. */
export function findArticle(title: string, body: Box): Box | undefined {
  const html = toHtml(body);
  if (html.length > MAX_HTML_CHARS) return undefined;
  const { document } = parseHTML(`<html><head><title>${escapeText(title)}</title></head>${html}</html>`);
  const article = new Readability(document, { keepClasses: true, disableJSONLD: true }).parse();
  return article?.content ? parsePage(article.content)?.body : undefined;
}

/** Readability judges by names too, so it is shown none that come from a heading or a highlighter. */
function toHtml(content: Content): string {
  if (!isBox(content)) return escapeText(content);
  const tag = /^[a-z][a-z0-9-]*$/.test(content.tag) ? content.tag : "span";
  const attributes = KEPT_ATTRIBUTES.filter(
    (name) => content.attributes[name] && !(name === "id" && isSection(content)),
  );
  const written = attributes.map((name) => ` ${name}="${escapeAttribute(content.attributes[name] ?? "")}"`);
  const start = `<${tag}${written.join("")}>`;
  if (VOID_TAGS.has(tag)) return start;
  return `${start}${tag === "pre" ? plainCode(content) : content.children.map(toHtml).join("")}</${tag}>`;
}

function plainCode(pre: Box): string {
  const classes = pre.children.find(isBox)?.attributes.class ?? "";
  return `<code class="${escapeAttribute(classes)}">${escapeText(codeText(pre))}</code>`;
}
