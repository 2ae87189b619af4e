import { SaxesParser } from "saxes";
import { Unreadable } from "../../core/data-file.ts";
import { messages as syntaxMessages } from "../../core/data-file-messages.ts";
import { MAX_DEPTH } from "../limits.ts";
import { messages } from "../messages.ts";

export interface XmlDocument {
  /** The name of the outermost element. */
  root: string;
  text: string;
}

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
  parent: Element | undefined;
  children: Element[];
}

/** By the name of the element. */
export type Visitors = Record<string, (element: Element) => void>;

const ROOT_WITHIN_CHARS = 20_000;
/** Scanners copy banners into their reports, control characters and all. */
const HARMLESS_FAULT = /disallowed character\.|malformed character entity/;

export function xmlIn(text: string): XmlDocument | undefined {
  const start = text.slice(0, ROOT_WITHIN_CHARS).trimStart();
  const root = start.startsWith("<") ? /<([A-Za-z][\w.:-]*)[\s/>]/.exec(start)?.[1] : undefined;
  return root === undefined ? undefined : { root, text };
}

/**
 * Hands each element that has a visitor to it as it closes, and then forgets it, so that a large report is never held
 * as a tree. No entity of a DOCTYPE is fetched or expanded.
 */
export function visitElements({ text }: XmlDocument, visitors: Visitors): void {
  const parser = new SaxesParser();
  const visitorOf = new Map(Object.entries(visitors));
  let open: Element | undefined;
  let depth = 0;
  const addText = (more: string): void => {
    if (open) open.text += more;
  };
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw new Unreadable(messages.nested_too_deep({ max_depth: MAX_DEPTH }), parser.line);
    open = { name, attributes, text: "", parent: open, children: [] };
  });
  parser.on("closetag", () => {
    if (!open) return;
    depth--;
    const visit = visitorOf.get(open.name);
    if (visit) visit(open);
    else open.parent?.children.push(open);
    open = open.parent;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    if (HARMLESS_FAULT.test(message)) return;
    const cause = message.replace(/^[\d:]+ |\.$/g, "").slice(0, 200);
    throw new Unreadable(syntaxMessages.not_valid({ format: "XML", cause }), parser.line);
  });
  parser.write(text.replace(/^(\s*)<\?xml[^>]*>/, "$1")).close();
}

/** The elements at this path below one. */
export function below(element: Element | undefined, ...path: string[]): Element[] {
  return path.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
    element ? [element] : [],
  );
}

export function textAt(element: Element | undefined, ...path: string[]): string {
  return below(element, ...path)
    .map(({ text }) => text.trim())
    .join("\n");
}
