/**
 * An ordering for product versions, which follow no one scheme. It reads runs of digits and of letters, and agrees with
 * how most vendors count: 9.6rc1 < 9.6 = 9.6.0 < 9.6p1 < 9.6.1, and 1.0.1 < 1.0.1a < 1.0.1z < 1.0.1za.
 */
export type ProductVersion = readonly Part[];

/** Compared by rank, then by text. */
interface Part {
  rank: number;
  text: string;
}

const PRE_RELEASES: Record<string, number> = {
  dev: -6,
  snapshot: -6,
  nightly: -6,
  canary: -6,
  alpha: -5,
  beta: -4,
  milestone: -3,
  pre: -2,
  preview: -2,
  rc: -1,
  cr: -1,
};
/** Only before a number: 2.0b1 is a beta, but 1.0.1b is a patch release. */
const SHORT_PRE_RELEASES: Record<string, string> = { a: "alpha", b: "beta", m: "milestone" };
const RELEASE_WORDS = new Set(["final", "ga", "release"]);

const END: Part = { rank: 0, text: "" };
const WORD_RANK = 1;
/** A number's rank grows with its digits, so that numbers of any length compare exactly. */
const NUMBER_RANK = 2;
const ANYTHING: Part = { rank: Number.POSITIVE_INFINITY, text: "" };

const COMMIT = /^(?=.*[a-f])[0-9a-f]{7,40}$/;
const SHAPE = /^\d[0-9a-z]*(?:[.\-_+:()]+[0-9a-z]+| (?:sp|p|u|update|patch|build|rc|beta|alpha) ?\d+)*(?:\)|\.\*)?$/;

/** Undefined for prose, ranges and commits. A final ".*" or ".x" stands above every version of that series. */
export function parseProductVersion(text: string): ProductVersion | undefined {
  const version = text
    .trim()
    .toLowerCase()
    .replace(/^v(?:ersion)?[ .]?(?=\d)/, "")
    .replace(/\.x$/, ".*")
    // Java's 8u51 and 1.8.0_51 are NVD's 1.8.0 with update51.
    .replace(/^([5-8])u(?=\d+$)/, "1.$1.0-update")
    .replace(/^(1\.[5-8]\.0)_(?=\d+$)/, "$1-update");
  if (version.length > 64 || COMMIT.test(version) || !SHAPE.test(version)) return undefined;
  const runs = version.match(/\d+|[a-z]+|\*/g) ?? [];
  const parts: Part[] = [];
  for (const [index, run] of runs.entries()) {
    if (/^[a-z]/.test(run)) dropTrailingZeros(parts);
    if (!RELEASE_WORDS.has(run)) parts.push(partOf(run, /^\d/.test(runs[index + 1] ?? "")));
  }
  dropTrailingZeros(parts);
  return parts;
}

export function compareProductVersions(a: ProductVersion, b: ProductVersion): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const left = a[index] ?? END;
    const right = b[index] ?? END;
    if (left.rank !== right.rank) return left.rank < right.rank ? -1 : 1;
    if (left.text !== right.text) return left.text < right.text ? -1 : 1;
  }
  return 0;
}

/** "9.6" of "9.6p1". A CPE keeps such an update in a field of its own, so a CPE's "9.6" covers it. */
export function withoutUpdate(text: string): string {
  return text.trim().replace(/(?<=\d)[ .\-_]?(?:p|sp|u|update|patch|rc|alpha|beta)[ .\-_]?\d+$/i, "");
}

function partOf(run: string, isBeforeNumber: boolean): Part {
  if (run === "*") return ANYTHING;
  if (/^\d/.test(run)) {
    const digits = run.replace(/^0+/, "");
    return { rank: NUMBER_RANK + digits.length, text: digits };
  }
  const word = isBeforeNumber && Object.hasOwn(SHORT_PRE_RELEASES, run) ? (SHORT_PRE_RELEASES[run] ?? run) : run;
  return Object.hasOwn(PRE_RELEASES, word)
    ? { rank: PRE_RELEASES[word] ?? 0, text: "" }
    : { rank: WORD_RANK, text: word };
}

function dropTrailingZeros(parts: Part[]): void {
  while (parts.length > 1 && parts.at(-1)?.rank === NUMBER_RANK) parts.pop();
}
