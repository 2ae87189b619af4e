import { createHash } from "node:crypto";
import { posix } from "node:path";
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { isRecord } from "../../../core/input.ts";
import type { Message } from "../../../core/message.ts";
import { folded } from "../../../core/text.ts";
import { decodeUnicode } from "../../../core/unicode-text.ts";
import type { Draft, Page, PageRules, Reading, SourceFiles } from "../document.ts";
import { splitSections, withoutSiteMarkup } from "../markdown.ts";
import { messages } from "../messages.ts";
import type { KbDomain } from "../schema.ts";

export function readPages(files: SourceFiles, rules: PageRules): Reading {
  const pages: Page[] = [];
  const broken: Message[] = [];
  for (const [path, bytes] of files) {
    const text = decodeUnicode(bytes);
    if (text.includes("\0")) broken.push(messages.file_not_text({ path }));
    else pages.push(toPage(path, text));
  }
  const drafts = pages.filter((page) => !rules.skip?.(page)).map((page) => toDraft(page, pages, rules));
  return { drafts: drafts.filter(({ sections }) => sections.length > 0), broken };
}

function toPage(path: string, text: string): Page {
  const stem = posix.parse(path).name;
  const [block = "", yaml = ""] = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const front = frontMatter(yaml);
  const body = front ? text.slice(block.length) : text;
  const given = typeof front?.title === "string" ? front.title.trim() : "";
  const fileTitle = titleFromName(stem);
  return { path, stem, fileTitle, title: given || splitSections(body).title || fileTitle, front: front ?? {}, body };
}

/** Undefined where the text between two rules is not front matter at all. */
function frontMatter(yaml: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = load(yaml, { schema: FAILSAFE_SCHEMA });
    return isRecord(value) ? value : undefined;
  } catch {
    // People write "title: Phishing: first hour", which is not YAML.
    const fields = [...yaml.matchAll(/^(\w+):[ \t]*(.*)$/gm)].map(([, name, value]) => [name, value]);
    return fields.length > 0 ? Object.fromEntries(fields) : undefined;
  }
}

function titleFromName(stem: string): string {
  const words = stem.replace(/[_-]+/g, " ").replace(/(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function toDraft(page: Page, pages: readonly Page[], rules: PageRules): Draft {
  const { description } = page.front;
  const { sections } = splitSections(withoutSiteMarkup(rules.clean?.(page.body, pages) ?? page.body));
  if (typeof description === "string" && description) sections.unshift({ heading: "", text: description });
  const further = Object.entries(rules.alsoIn ?? {}).filter(([, pattern]) => pattern.test(page.path));
  const described = rules.describe?.(page);
  return {
    key: keyOf(page),
    title: page.title,
    path: page.path,
    externalId: null,
    url: rules.url?.(page) ?? "",
    domains: [...rules.domains, ...further.map(([domain]) => domain as KbDomain)],
    tool: null,
    sections,
    ...described,
    keywords: `${rules.keywords ?? ""} ${described?.keywords ?? ""}`,
  };
}

/** Readable, and made from the path alone: titles change, and both titles and file names repeat. */
function keyOf({ path, stem }: Page): string {
  const words = folded(stem).match(/[a-z\d]+/g) ?? [];
  return [...words.slice(0, 6), createHash("sha256").update(path).digest("hex").slice(0, 8)].join("-");
}
