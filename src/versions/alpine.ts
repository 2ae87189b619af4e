import { compareLists, compareValues, type Ordering, type Part, wordsBeforeNumbers } from "./ordering.ts";

/** Where two versions go on in different ways, the one whose next token comes later in this list is the higher. */
const KINDS = ["prerelease", "end", "revision", "commit", "suffix_number", "suffix", "letter", "number"] as const;

interface Token {
  kind: (typeof KINDS)[number];
  value: Part;
}

const PRERELEASES = ["alpha", "beta", "pre", "rc"];
const SUFFIXES = [...PRERELEASES, "cvs", "svn", "git", "hg", "p"];
const END: Token = { kind: "end", value: 0n };

// Beyond apk's present grammar, older packages and advisories have "1.9.5p2", "0.8.21.r2" and doubled dots.
const VERSION = new RegExp(
  "^(?<numbers>\\d[\\d.]*)(?<letters>(?:[a-z]\\d*)*)" +
    `(?<suffixes>(?:_(?:${SUFFIXES.join("|")})\\d*)*)(?:~(?<commit>[\\da-f]+))?(?:-r(?<revision>\\d+))?$`,
  "i",
);

/** apk's order: numbers, a letter, suffixes such as "_rc1" and "_p2", a commit, and the package's revision. */
export const alpine: Ordering<Token[]> = {
  parse(text) {
    const { numbers, letters = "", suffixes = "", commit, revision } = VERSION.exec(text)?.groups ?? {};
    if (numbers === undefined) return undefined;
    const tokens: Token[] = numbers.split(".").map((digits, at) => ({
      kind: "number",
      // After the first number, a leading zero makes a fraction, which compares as text: 1.02 is below 1.1.
      value: at > 0 && digits.startsWith("0") ? digits : BigInt(digits),
    }));
    for (const [, letter = "", digits] of letters.matchAll(/(\D)(\d*)/g)) {
      tokens.push({ kind: "letter", value: letter });
      if (digits) tokens.push({ kind: "number", value: BigInt(digits) });
    }
    for (const [, word = "", digits] of suffixes.toLowerCase().matchAll(/_([a-z]+)(\d*)/g)) {
      tokens.push({
        kind: PRERELEASES.includes(word) ? "prerelease" : "suffix",
        value: BigInt(SUFFIXES.indexOf(word)),
      });
      if (digits) tokens.push({ kind: "suffix_number", value: BigInt(digits) });
    }
    if (commit !== undefined) tokens.push({ kind: "commit", value: commit });
    if (revision !== undefined) tokens.push({ kind: "revision", value: BigInt(revision) });
    return tokens;
  },

  compare: (a, b) => compareLists(a, b, compareTokens, END),
};

function compareTokens(a: Token, b: Token): number {
  return compareValues(KINDS.indexOf(a.kind), KINDS.indexOf(b.kind)) || wordsBeforeNumbers(a.value, b.value);
}
