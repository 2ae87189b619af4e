import { compareLists, compareValues, type Ordering } from "./ordering.ts";

/** A number, a qualifier, or the list that a hyphen opens. Null stands where the other version is longer. */
type Item = bigint | string | Item[] | null;

const QUALIFIERS = ["alpha", "beta", "milestone", "rc", "snapshot", "", "sp"];
const SYNONYMS = new Map(Object.entries({ ga: "", final: "", release: "", cr: "rc" }));
const SHORT_BEFORE_NUMBER = new Map(Object.entries({ a: "alpha", b: "beta", m: "milestone" }));

/** The order of Maven 3.9's ComparableVersion, which places any text at all. */
export const maven: Ordering<Item[]> = {
  parse(text) {
    let list: Item[] = [];
    const lists = [list];
    const openList = (): void => {
      const inner: Item[] = [];
      list.push(inner);
      lists.push(inner);
      list = inner;
    };

    const tokens = text.toLowerCase().match(/\d+|[.-]|[^\d.-]+/g) ?? [];
    for (const [at, token] of tokens.entries()) {
      const startsItem = at === 0 || isSeparator(tokens[at - 1]);
      if (isSeparator(token)) {
        if (startsItem) list.push(0n);
        if (token === "-") openList();
        continue;
      }
      // A change between letters and digits counts as a hyphen.
      if (!startsItem) openList();
      if (isNumber(token)) {
        list.push(BigInt(token));
        continue;
      }
      const next = tokens[at + 1];
      // So does the dot in "1.0.RC1" and "1.0.Final".
      if (list.length > 0 && !isSeparator(next)) openList();
      const word = (isNumber(next) && SHORT_BEFORE_NUMBER.get(token)) || token;
      list.push(SYNONYMS.get(word) ?? word);
    }
    for (const inner of lists.toReversed()) dropTrailingZeros(inner);
    return lists[0];
  },

  compare: compareItems,
};

function isSeparator(token: string | undefined): boolean {
  return token === "." || token === "-";
}

function isNumber(token: string | undefined): boolean {
  return token !== undefined && /^\d/.test(token);
}

function dropTrailingZeros(list: Item[]): void {
  for (let at = list.length - 1; at >= 0; at--) {
    const item = list[at];
    if (item === 0n || item === "" || (Array.isArray(item) && item.length === 0)) list.splice(at, 1);
    else if (!Array.isArray(item)) return;
  }
}

function compareItems(a: Item, b: Item): number {
  if (a === null) return b === null ? 0 : -compareItems(b, null);
  if (b !== null && typeof a !== typeof b) return kindRank(a) - kindRank(b);
  if (typeof a === "bigint") return compareValues(a, typeof b === "bigint" ? b : 0n);
  if (typeof a === "string") return compareQualifiers(a, typeof b === "string" ? b : "");
  return compareLists<Item>(a, Array.isArray(b) ? b : [], compareItems, null);
}

function kindRank(item: Item): number {
  return typeof item === "string" ? 0 : Array.isArray(item) ? 1 : 2;
}

/** Unknown qualifiers come after the known ones, in alphabetical order. */
function compareQualifiers(a: string, b: string): number {
  const rank = (word: string): number => (QUALIFIERS.includes(word) ? QUALIFIERS.indexOf(word) : QUALIFIERS.length);
  return rank(a) - rank(b) || compareValues(a, b);
}
