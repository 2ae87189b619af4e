import type { Message } from "../../../core/message.ts";
import { nearest } from "../../../core/nearest.ts";
import { invalidInput } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import type { Collection } from "../collection.ts";
import { messages } from "../messages.ts";
import { KB_DOMAINS, type KbDomain } from "../schema.ts";
import { wordsOf } from "./words.ts";

const DOMAIN_NAMES: Record<string, KbDomain> = { incidentresponse: "ir", attck: "attack", tool: "tools" };

export function domainNamed(typed: string): KbDomain {
  const key = squashed(typed);
  const domain = KB_DOMAINS.find((known) => known === key || known === DOMAIN_NAMES[key]);
  if (!domain) throw invalidInput(messages.unknown_domain({ typed: excerpt(typed, 60), domains: KB_DOMAINS }));
  return domain;
}

/** The publisher may be left out: "wstg" is owasp-wstg. */
export function sourceNamed(typed: string, ids: readonly string[]): string {
  const key = squashed(typed).replace("attck", "attack");
  const id =
    ids.find((known) => squashed(known) === key) ??
    ids.find((known) => squashed(known.replace(/^(owasp|mitre)-|-ir$/, "")) === key);
  if (!id) throw invalidInput(messages.unknown_source({ typed: excerpt(typed, 60), sources: ids }));
  return id;
}

/** The tools that `typed` names: "burp" and "burpsuite" both find "Burp Suite". */
export function toolsNamed(typed: string, collections: readonly Collection[]): { tools: Set<string>; note?: Message } {
  const known = [
    ...new Set(collections.flatMap(({ contents }) => [...contents.cards.values()].flatMap(({ tool }) => tool ?? []))),
  ];
  const key = squashed(typed);
  const keys = known
    .filter((tool) => [tool, wordsOf(tool)[0] ?? ""].some((name) => squashed(name) === key))
    .map(squashed);
  const tools = new Set(known.filter((tool) => keys.includes(squashed(tool))));
  if (tools.size > 0) return { tools };
  return { tools, note: messages.unknown_tool({ typed: excerpt(typed, 60), similar: nearest(typed, known) }) };
}

function squashed(name: string): string {
  return wordsOf(name).join("");
}
