import type { ProductName } from "../mirror/products.ts";
import { standsBetween } from "../question/words.ts";
import { compare } from "../record/bounds.ts";
import { spells, wordsOf, wordsOfName } from "./held-names.ts";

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
  // "Desk Anonymizer has a flaw under Desk 4 and later. It is fixed in Desk Anonymizer 3.0.1" is about the add-on.
  const [, added] = new RegExp(`^${written} (\\w+)`, "i").exec(description) ?? [];
  const isLongerName =
    added &&
    /^[A-Z][a-z]/.test(added) &&
    !standsBetween({ text: added, start: 0, end: 0 }) &&
    !new RegExp(`^(?:${LINK})`, "i").test(added);
  if (isLongerName && new RegExp(`${written} ${added}${VERSIONS}`, "i").test(description)) return false;
  const clauses = description.matchAll(new RegExp(`${NOT_THE_SUBJECT}${written}(${VERSIONS})`, "gi"));
  return [...clauses].some(([, clause = ""]) => {
    const isPast = ([, isFix, bound = ""]: RegExpExecArray): boolean =>
      (compare(version, bound) ?? -1) >= (isFix ? 0 : 1);
    return /\band later\b/i.test(clause) || ![...clause.matchAll(BOUND)].every(isPast);
  });
}

/** Of a record's products, the one that its description calls `part` a part of. */
export function wholeIn(
  description: string,
  part: ProductName,
  products: readonly ProductName[],
): ProductName | undefined {
  const phrase = new RegExp(`\\b${wordsOfName(part).join("\\W?")} in((?: \\S+){1,4})`, "i");
  const words = wordsOf(phrase.exec(description)?.[1] ?? "");
  return products.find(({ product }) => spells(words, product));
}
