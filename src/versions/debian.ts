import { compareLists, compareValues, type Ordering } from "./ordering.ts";

/** Characters that are not digits, by their weights, and the number that follows them. */
interface Run {
  weights: number[];
  number: bigint;
}

interface DebianVersion {
  epoch: bigint;
  upstream: Run[];
  revision: Run[];
}

const EMPTY_RUN: Run = { weights: [], number: 0n };

/** Debian Policy 5.6.12, which Ubuntu shares: [epoch:]upstream[-revision]. */
export const debian: Ordering<DebianVersion> = {
  parse(text) {
    const [, epoch = 0, rest] = /^(?:(\d+):)?([\w.+~:-]+)$/.exec(text) ?? [];
    if (rest === undefined) return undefined;
    const hyphen = rest.includes("-") ? rest.lastIndexOf("-") : rest.length;
    return { epoch: BigInt(epoch), upstream: toRuns(rest.slice(0, hyphen)), revision: toRuns(rest.slice(hyphen + 1)) };
  },

  compare: (a, b) =>
    compareValues(a.epoch, b.epoch) ||
    compareLists(a.upstream, b.upstream, compareRuns, EMPTY_RUN) ||
    compareLists(a.revision, b.revision, compareRuns, EMPTY_RUN),
};

function toRuns(text: string): Run[] {
  return Array.from(text.matchAll(/(?=.)(\D*)(\d*)/g), ([, characters = "", digits = ""]) => ({
    weights: Array.from(characters, weightOf),
    number: BigInt(digits),
  }));
}

/** A tilde comes before the end of the text, then letters, then everything else. */
function weightOf(character: string): number {
  if (character === "~") return -1;
  return character.charCodeAt(0) + (/[a-z]/i.test(character) ? 0 : 256);
}

function compareRuns(a: Run, b: Run): number {
  return compareLists(a.weights, b.weights, compareValues, 0) || compareValues(a.number, b.number);
}
