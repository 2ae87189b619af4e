import { compareLists, compareValues, type Ordering } from "./ordering.ts";

interface Token {
  rank: number;
  value: bigint;
}

// PHP's version_compare knows a word by how it starts, and puts any other word below all of these.
const STABILITIES = ["dev", "a", "b", "rc"];
const END: Token = { rank: STABILITIES.length, value: 0n };
const NUMBER_RANK = END.rank + 1;
const PATCH_RANK = NUMBER_RANK + 1;
const RELEASE_NUMBERS = 4;

/** Composer's order: the release is filled up to four numbers, and then compared as PHP's version_compare does. */
export const packagist: Ordering<Token[]> = {
  parse(text) {
    const [, release, rest = ""] = /^v?(\d+(?:\.\d+)*)?([^+]*)/.exec(text.toLowerCase()) ?? [];
    const numbers = release?.split(".") ?? [];
    while (release !== undefined && numbers.length < RELEASE_NUMBERS) numbers.push("0");
    const suffix = rest.match(/\d+|[a-z]+/g)?.filter((word) => word !== "stable") ?? [];
    return [...numbers, ...suffix].map(toToken);
  },

  compare: (a, b) => compareLists(a, b, (x, y) => x.rank - y.rank || compareValues(x.value, y.value), END),
};

function toToken(text: string): Token {
  if (/^\d/.test(text)) return { rank: NUMBER_RANK, value: BigInt(text) };
  const rank = text.startsWith("p") ? PATCH_RANK : STABILITIES.findIndex((word) => text.startsWith(word));
  return { rank, value: 0n };
}
