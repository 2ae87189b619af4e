import type { ProductName } from "../mirror/products.ts";
import { compare } from "../record/bounds.ts";
import { wordsOfName } from "./held-names.ts";

const NOT_THE_SUBJECT = /(?<!\b(?:for|on|with|using) (?:\w+ )?|[\w/.-])/.source;
const VERSION = /v?(\d[\w.-]*\w|\d)/.source;
const LINK = /(?:and|or|to|through|before|prior|up|from|including|earlier|later|versions?|releases?|LTS|ESR)\b|[<>=]+/
  .source;
const VERSIONS = `(?:,? (?:${LINK}|${VERSION}))+`;
const BOUND = new RegExp(`(before|prior to|<)?(?: versions?)? ${VERSION}`, "gi");

/**
 * Whether a description is about the product, and leaves room for this version. "Acme Desk before 4.2 allows" is about
 * Desk, and does not concern 4.2. "A plugin for Desk before 1.3" is about something else.
 */
export function mayConcern(description: string, name: ProductName, version: string): boolean {
  const written = wordsOfName(name).join("\\W?");
  const clauses = description.matchAll(new RegExp(`${NOT_THE_SUBJECT}${written}(${VERSIONS})`, "gi"));
  return [...clauses].some(([, clause = ""]) => {
    const isPast = ([, isFix, bound = ""]: RegExpExecArray): boolean =>
      (compare(version, bound) ?? -1) >= (isFix ? 0 : 1);
    return /\band later\b/i.test(clause) || ![...clause.matchAll(BOUND)].every(isPast);
  });
}
