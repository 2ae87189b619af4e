import { Parser } from "htmlparser2";

/** What is visible of a page. */
export interface Box {
  tag: string;
  attributes: Record<string, string>;
  children: Content[];
}

export type Content = Box | string;

export interface ParsedPage {
  title: string;
  body: Box;
  elements: number;
}

const UNSEEN_TAGS = new Set("script style svg template iframe select canvas video audio object title".split(" "));
const FRAME_TAGS = new Set(["html", "head", "body"]);
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** Deeper elements give their text to the ancestor at this depth, which keeps every later walk shallow. */
const MAX_DEPTH = 100;
/** The parser's work on each tag grows with the number left open. */
const MAX_OPEN_TAGS = 1000;
const MAX_ELEMENTS = 200_000;

/** Undefined for a page that is too deeply nested, or has too many elements, to parse in time. */
export function parsePage(html: string): ParsedPage | undefined {
  const page: ParsedPage = { title: "", body: { tag: "body", attributes: {}, children: [] }, elements: 0 };
  // For each open tag, the box that takes its content, or null if that is not shown.
  const open: (Box | null)[] = [page.body];
  let isInTitle = false;
  const isTooMuch = (): boolean => open.length > MAX_OPEN_TAGS || page.elements > MAX_ELEMENTS;

  const parser = new Parser({
    onopentag(tag, attributes) {
      const parent = open.at(-1) ?? null;
      isInTitle = tag === "title" && parent !== null && page.title === "";
      if (isTooMuch()) parser.pause();
      if (FRAME_TAGS.has(tag) || (open.length > MAX_DEPTH && !UNSEEN_TAGS.has(tag))) {
        parent?.children.push(" ");
        open.push(parent);
      } else if (!parent || isUnseen(tag, attributes)) {
        open.push(null);
      } else {
        const box = { tag, attributes, children: [] };
        parent.children.push(box);
        open.push(box);
        page.elements++;
      }
    },
    ontext(text) {
      const children = open.at(-1)?.children;
      if (isInTitle) page.title += text;
      else if (typeof children?.at(-1) === "string") children[children.length - 1] += text;
      else children?.push(text);
    },
    onclosetag() {
      isInTitle = false;
      if (open.length > 1) open.pop();
    },
  });
  parser.write(html);
  if (isTooMuch()) return undefined;
  parser.end();
  return page;
}

function isUnseen(tag: string, { hidden, style = "" }: Record<string, string>): boolean {
  return UNSEEN_TAGS.has(tag) || (hidden !== undefined && hidden !== "until-found") || HIDING_STYLE.test(style);
}

export function isBox(content: Content): content is Box {
  return typeof content !== "string";
}

export function textOf(content: Content): string {
  return isBox(content) ? content.children.map(textOf).join("") : content;
}

/** The boxes under `root` that pass the test, in page order, without those inside them. */
export function outermost(root: Box, test: (box: Box) => boolean): Box[] {
  return root.children.filter(isBox).flatMap((child) => (test(child) ? [child] : outermost(child, test)));
}
