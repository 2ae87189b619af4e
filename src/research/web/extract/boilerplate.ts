import { idsIn } from "./advisory-ids.ts";
import { type Box, type Content, isBox, outermost, textOf } from "./tree.ts";
import { isBlock, isDataTable } from "./write.ts";

const named = (words: string): RegExp => new RegExp(` (?:${words}) `);

const FRAME_TAGS = /^(?:nav|footer|button|dialog|noscript|label)$/;
const FRAME_ROLES = /^(?:navigation|menu|menubar|contentinfo|dialog|alertdialog|search|tooltip)$/;
const FRAME_NAMES = named(
  "cookies?|consent|gdpr|newsletter|subscribe|signup|share|sharing|social|breadcrumbs?|advert|advertisement|ads?|" +
    "promo|sponsored|popup|modal|sr only|screen reader|headerlink|copyright",
);
const AD_LABEL = /^\W{0,3}(?:advert|advertisement|sponsored|publicidad)\W{0,3}$/i;

const SIDE_TAGS = /^(?:aside|figcaption)$/;
const SIDE_NAMES = named("comments?|related|recommended|caption|credits?|byline|author|bio|tags|timestamp|dateline");
/** Documentation puts its notes and warnings in an aside. */
const NOTE_NAMES = named("note|warning|caution|important|admonition|callout");

/** A box with more of the page's prose than this is the content, whatever it is called. */
const MAX_BOILERPLATE_SHARE = 0.4;
const MIN_TEASER_WORDS = 4;
const MAX_TEASER_LABEL_CHARS = 16;

/** Of what a box holds outside links. */
interface Measure {
  proseChars: number;
  /** For code, a post quoted from a social network, or an advisory id. */
  isWorthKeeping: boolean;
}

const measures = new WeakMap<Box, Measure>();

/** The page without what surrounds every page of its site: menus, banners, buttons for sharing. */
export function withoutFrame(body: Box): Box {
  return without(body, (box) => isFrame(box) && !measure(box).isWorthKeeping);
}

/** The page without what stands beside an article: sidebars, captions, comments, notes on the author. */
export function withoutSides(body: Box): Box {
  return without(body, (box) => {
    const names = namesOf(box);
    return (SIDE_TAGS.test(box.tag) || SIDE_NAMES.test(names)) && !NOTE_NAMES.test(names);
  });
}

/** An article without the lines that are only another article's linked headline, perhaps after a "Read more:". */
export function withoutTeasers(article: Box): Box {
  return without(article, (box) => {
    if (!/^(?:p|li|h[1-6]|div)$/.test(box.tag) || box.children.some(isBlock)) return false;
    const headline = outermost(box, isOutwardLink).map(textOf).join(" ").trim();
    const label = textOf(box).trim().length - headline.length;
    const isLabelled = label <= MAX_TEASER_LABEL_CHARS && /^[^.]{0,16}:/.test(textOf(box).trim());
    return (label <= 1 || isLabelled) && headline.split(/\s+/).length >= MIN_TEASER_WORDS;
  });
}

function isFrame(box: Box): boolean {
  if (FRAME_TAGS.test(box.tag) || FRAME_ROLES.test(box.attributes.role ?? "")) return true;
  const isAdLabel = isBlock(box) && !box.children.some(isBox) && AD_LABEL.test(textOf(box).trim());
  return isAdLabel || FRAME_NAMES.test(namesOf(box));
}

/** Class and id as words. An id made from a heading is left out: a section on cookies is no cookie banner. */
function namesOf(box: Box): string {
  const names = `${box.attributes.class ?? ""} ${isSection(box) ? "" : (box.attributes.id ?? "")}`;
  const words = names.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[^a-z]+/gi, " ");
  return ` ${words.toLowerCase()} `;
}

/** Whether the box is a heading or opens with one, and has its id from that heading. */
export function isSection(box: Box): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const { id } = box.attributes;
  const heading = id && [box, box.children.find(isBox)].find((found) => found && /^h[1-6]$/.test(found.tag));
  return !!heading && letters(id).endsWith(letters(textOf(heading)) || "?") && !/^comments?$/i.test(id);
}

function isOutwardLink({ tag, attributes }: Box): boolean {
  return tag === "a" && attributes.href !== undefined && !attributes.href.startsWith("#");
}

/** Code and tables are never looked into: a highlighter calls a comment in code "comment". */
function without(root: Box, isBoilerplate: (box: Box) => boolean): Box {
  const limit = measure(root).proseChars * MAX_BOILERPLATE_SHARE;
  const prune = (box: Box): Box => {
    if (box.tag === "pre" || box.tag === "code" || isDataTable(box)) return box;
    const kept = box.children.filter(
      (child) => !isBox(child) || !isBoilerplate(child) || measure(child).proseChars > limit,
    );
    return { ...box, children: kept.map((child) => (isBox(child) ? prune(child) : child)) };
  };
  return prune(root);
}

function measure(content: Content): Measure {
  if (!isBox(content)) return { proseChars: content.trim().length, isWorthKeeping: idsIn(content).length > 0 };
  // Boxes lie within boxes, and would else be measured once for each one around them.
  const known = measures.get(content);
  if (known) return known;
  const parts = content.tag === "a" ? [] : content.children.map(measure);
  const whole = {
    proseChars: parts.reduce((sum, part) => sum + part.proseChars, 0),
    isWorthKeeping: /^(?:pre|blockquote)$/.test(content.tag) || parts.some((part) => part.isWorthKeeping),
  };
  measures.set(content, whole);
  return whole;
}
