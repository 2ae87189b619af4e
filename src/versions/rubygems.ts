import { compareLists, type Ordering, type Part, toPart, wordsBeforeNumbers } from "./ordering.ts";

/** Gem::Version: a letter anywhere makes a pre-release, and a hyphen stands for ".pre.". */
export const rubygems: Ordering<Part[]> = {
  parse(text) {
    if (!/^\d[\da-z.-]*$/i.test(text)) return undefined;
    const parts = (text.replaceAll("-", ".pre.").match(/\d+|[a-z]+/gi) ?? []).map(toPart);
    // Zeros before the first word do not count: 1.0.0.rc1 is 1.rc1.
    let firstWord = parts.findIndex((part) => typeof part === "string");
    while (parts[firstWord - 1] === 0n) parts.splice(--firstWord, 1);
    return parts;
  },

  compare: (a, b) => compareLists(a, b, wordsBeforeNumbers, 0n),
};
