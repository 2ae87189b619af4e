import { is, selectAll, selectOne } from "css-select";
import type { AnyNode, Element } from "domhandler";
import { removeElement, textContent } from "domutils";
import { parseDocument } from "htmlparser2";
import { explanationOf, unavailable } from "../../core/problem.ts";
import { messages } from "./messages.ts";

/** CSS selectors. All but `entry` and `signs` are looked for within an entry. */
export interface Layout {
  entry: string;
  link: string;
  title: string;
  snippet?: string;
  /** The address as the entry shows it. */
  address?: string;
  sponsored?: string;
  /** Elements that tell what kind of page this is. */
  signs: Record<string, string | undefined>;
}

export interface ScrapeJob {
  html: string;
  isWhole: boolean;
  layout: Layout;
}

export interface ResultPage {
  entries: { href: string; title: string; snippet: string; address: string; sponsored: boolean }[];
  /** The attributes of each sign that is on the page. */
  signs: Record<string, Record<string, string> | undefined>;
}

const MAX_ENTRIES = 300;
const MAX_FIELD_CHARS = 5000;

export function readResultPage(job: ScrapeJob): ResultPage {
  try {
    return scrape(job);
  } catch (error) {
    throw unavailable(messages.bad_selectors({ cause: explanationOf(error) }));
  }
}

function scrape({ html, isWhole, layout }: ScrapeJob): ResultPage {
  const page = parseDocument(html);
  for (const unseen of selectAll<AnyNode, Element>("script, style", page)) removeElement(unseen);
  const found = selectAll<AnyNode, Element>(layout.entry, page);
  // The entry at a cut may have lost its sponsor's label.
  const entries = (isWhole ? found : found.slice(0, -1)).slice(0, MAX_ENTRIES).map((entry) => ({
    href: within(entry, layout.link)?.attribs.href?.trim() ?? "",
    title: textOf(within(entry, layout.title)),
    snippet: textOf(within(entry, layout.snippet)),
    address: textOf(within(entry, layout.address)),
    sponsored: within(entry, layout.sponsored) !== null,
  }));
  const signs = Object.entries(layout.signs).map(([name, selector]) => [
    name,
    selector ? selectOne<AnyNode, Element>(selector, page)?.attribs : undefined,
  ]);
  return { entries, signs: Object.fromEntries(signs) };
}

function within(entry: Element, selector: string | undefined): Element | null {
  if (!selector) return null;
  return is<AnyNode, Element>(entry, selector) ? entry : selectOne<AnyNode, Element>(selector, entry);
}

function textOf(element: Element | null): string {
  return element ? textContent(element).replace(/\s+/g, " ").trim().slice(0, MAX_FIELD_CHARS) : "";
}
