import { nearest } from "../../../core/nearest.ts";
import { invalidInput } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import type { Collection } from "../collection.ts";
import { KB_DOMAINS, type KbDomain } from "../schema.ts";
import { wordsOf } from "./words.ts";

const DOMAIN_NAMES: Record<string, KbDomain> = { incidentresponse: "ir", attck: "attack", tool: "tools" };

export function domainNamed(typed: string): KbDomain {
  const key = squashed(typed);
  const domain = KB_DOMAINS.find((known) => known === key || known === DOMAIN_NAMES[key]);
  if (!domain)
    throw invalidInput(`There is no domain "${excerpt(typed, 60)}". The domains are: ${KB_DOMAINS.join(", ")}.`);
  return domain;
}

/** The publisher may be left out: "wstg" is owasp-wstg. */
export function sourceNamed(typed: string, ids: readonly string[]): string {
  const key = squashed(typed).replace("attck", "attack");
  const id =
    ids.find((known) => squashed(known) === key) ??
    ids.find((known) => squashed(known.replace(/^(owasp|mitre)-|-ir$/, "")) === key);
  if (!id) throw invalidInput(`There is no source "${excerpt(typed, 60)}". The sources are: ${ids.join(", ")}.`);
  return id;
}

/** The tools that `typed` names: "burp" and "burpsuite" both find "Burp Suite". */
export function toolsNamed(typed: string, collections: readonly Collection[]): { tools: Set<string>; note?: string } {
  const known = [
    ...new Set(collections.flatMap(({ contents }) => [...contents.cards.values()].flatMap(({ tool }) => tool ?? []))),
  ];
  const key = squashed(typed);
  const keys = known
    .filter((tool) => [tool, wordsOf(tool)[0] ?? ""].some((name) => squashed(name) === key))
    .map(squashed);
  const tools = new Set(known.filter((tool) => keys.includes(squashed(tool))));
  if (tools.size > 0) return { tools };
  const meant = nearest(typed, known);
  const hint =
    meant.length > 0 ? `Did you mean ${meant.join(" or ")}?` : "Search for its name without the tool filter.";
  return { tools, note: `No loaded document is about the tool "${excerpt(typed, 60)}". ${hint}` };
}

function squashed(name: string): string {
  return wordsOf(name).join("");
}
