import {
  areOnOtherTracks,
  compareProductVersions,
  type ProductVersion,
  parseProductVersion,
  plainSpelling,
} from "./product.ts";
import type { Spelling } from "./product-spellings.ts";
import { remembering } from "./remembering.ts";

/** A product's version, with what tells its numbering scheme from another. */
export interface Release {
  /** In its plain spelling, without the prefix. */
  text: string;
  /** The "r" of R81.10, or the "1:" of a package's epoch. */
  prefix: string;
  /** Those that it starts with: 9 and 1 of 9.1R18. */
  numbers: readonly number[];
  /** What follows them: "r18". */
  rest: string;
  parts: ProductVersion;
}

const PREFIX = /^(?:[a-z]{1,12}[._-]?|\d:)(?=\d)/;
const COMMIT = /^[0-9a-f]{7,40}$/;
const MAX_WRITTEN_CHARS = 100;
const readers = new Map<Spelling, (written: string) => Release | undefined>();

/** Undefined for prose, ranges and commits. */
export function readRelease(written: string, spelling: Spelling): Release | undefined {
  if (written.length > MAX_WRITTEN_CHARS) return undefined;
  if (!readers.has(spelling))
    readers.set(
      spelling,
      remembering((text) => read(text, spelling)),
    );
  return readers.get(spelling)?.(written);
}

function read(written: string, { rewrites }: Spelling): Release | undefined {
  const whole = rewrites.reduce((text, [pattern, plain]) => text.replace(pattern, plain), plainSpelling(written));
  const prefix = COMMIT.test(whole) ? "" : (PREFIX.exec(whole)?.[0] ?? "");
  const text = whole.slice(prefix.length);
  const parts = parseProductVersion(text);
  const [start] = /^\d+(?:\.\d+)*/.exec(text) ?? [];
  if (!parts || start === undefined) return undefined;
  const numbers = start.split(".").map(Number);
  return { text, prefix: prefix.replace(/[._-]$/, ""), numbers, rest: text.slice(start.length), parts };
}

/** An order that means something only for two releases of one scheme. */
export function compareReleases(a: Release, b: Release): number {
  return compareProductVersions(a.parts, b.parts);
}

/** Undefined where the two have no order between them. */
export function orderOf(a: Release, b: Release): number | undefined {
  if (!shareScheme(a, b) || areOnOtherTracks(a.parts, b.parts)) return undefined;
  return countsInWords(a, b) || countsInWords(b, a) ? undefined : compareReleases(a, b);
}

/** False of Exchange's 2019 and 15.2.1544, of Windows' 22H2 and 10.0.19045, and of R81.10 and 4.1. */
export function shareScheme(a: Release, b: Release): boolean {
  if (a.prefix !== b.prefix) return false;
  // A plain count, such as a build's, grows through every size.
  return sizeOf(a) === sizeOf(b) || a.prefix !== "" || (isCount(a) && isCount(b));
}

/** The year that a version such as 2024.1 is named after. */
export function yearOf({ prefix, numbers: [first = 0] }: Release): number | undefined {
  return prefix === "" && first >= 1990 && first < 2100 ? first : undefined;
}

function sizeOf(release: Release): "half_year" | "year" | "small" | "build" | "date" {
  const [first = 0] = release.numbers;
  if (release.numbers.length === 1 && /^h[12]$/.test(release.rest)) return "half_year";
  if (yearOf(release) !== undefined) return "year";
  return first < 1000 ? "small" : first < 19_900_000 ? "build" : "date";
}

function isCount({ numbers: [first = 0, ...others], rest }: Release): boolean {
  return others.length === 0 && rest === "" && first >= 100 && first < 19_900_000;
}

/** Whether `a` has a word where `b` counts on, so that 7.0 U3 may be before or after 7.0.2. */
function countsInWords(a: Release, b: Release): boolean {
  if (a.rest === "" || !/^[-_.]?(?:r|u|cu|su)[_.-]?\d/.test(a.rest)) return false;
  return a.numbers.every((number, at) => number === b.numbers[at]) && b.numbers.slice(a.numbers.length).some(Boolean);
}
