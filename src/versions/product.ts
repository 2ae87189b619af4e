import { remembering } from "./remembering.ts";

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
  gamma: -3,
  milestone: -3,
  test: -3,
  pre: -2,
  prerelease: -2,
  preview: -2,
  rc: -1,
  cr: -1,
};
/** Only before a number: 2.0b1 is a beta, but 1.0.1b is a patch release. */
const SHORT_PRE_RELEASES: Record<string, string> = { a: "alpha", b: "beta", m: "milestone" };
const RELEASE_WORDS = new Set(["final", "ga", "release", "rtm"]);

/** The ways to write each kind of update, under the shortest. */
const UPDATE_SPELLINGS = Object.entries({
  cu: "cumulative[ _-]?update",
  sp: "service[ _-]?pack",
  fp: "fix[ _-]?pack",
  take: "(?:jumbo[ _-])?(?:hotfix[ _-])?take|jhf[ _-]?(?:take|t)?",
  h: "hot[ _-]?fix|hf",
  p: "patch(?:[ _-]?level)?|pl",
  u: "update",
}).map(([word, spellings]) => [word, new RegExp(`(?<![a-z])(?:${spellings})(?=[ ._-]?\\d)`, "g")] as const);
const UPDATES = "p|u|h|r|s|d|x|sp|cu|su|fp|mr|mp|ru|sr|rev|take|build";
const UPDATE_WORDS = new Set(UPDATES.split("|"));
/** A space belongs to a version only around such a word: "7.0 U3", "6.0 SP3 P1", "R81.10 Take 150". */
const SPACED_WORD = new RegExp(` (${UPDATES}|rel|rc|beta|alpha|rtm)(?:[ .]?(?=\\d)|$)`, "g");

const END: Part = { rank: 0, text: "" };
const WORD_RANK = 1;
/** A number's rank grows with its digits, so that numbers of any length compare exactly. */
const NUMBER_RANK = 2;
const ANYTHING: Part = { rank: Number.POSITIVE_INFINITY, text: "" };

const COMMIT = /^(?=.*[a-f])[0-9a-f]{7,40}$/;
const SHAPE = /^\d[0-9a-z]*(?:[.\-_+:~()]+[0-9a-z]+)*(?:\)|\.\*)?$/;
const MAX_VERSION_CHARS = 64;

/** Undefined for prose, ranges and commits. A final ".*" or ".x" stands above every version of that series. */
export function parseProductVersion(text: string): ProductVersion | undefined {
  return text.length > MAX_VERSION_CHARS ? undefined : parseOnce(text);
}

const parseOnce = remembering(parse);

function parse(text: string): ProductVersion | undefined {
  const version = plainSpelling(text);
  if (COMMIT.test(version) || !SHAPE.test(version)) return undefined;
  // What follows a bracket is one of Cisco's trains: 15.2(4)M3 is no milestone.
  const hasTrain = version.includes(")");
  const runs = version.match(/\d+|[a-z]+|\*/g) ?? [];
  const parts: Part[] = [];
  for (const [index, run] of runs.entries()) {
    if (/^[a-z]/.test(run)) dropTrailingZeros(parts);
    if (!RELEASE_WORDS.has(run)) parts.push(partOf(run, !hasTrain && /^\d/.test(runs[index + 1] ?? "")));
  }
  dropTrailingZeros(parts);
  return parts;
}

/** In lower case, with one spelling for each kind of update: "2019-cu12" of "2019 Cumulative Update 12". */
export function plainSpelling(text: string): string {
  const lower = text
    .trim()
    .toLowerCase()
    .replace(/(?<=\.\d+)\.$/, "");
  if (/^[\d.]+$/.test(lower)) return lower;
  return (
    UPDATE_SPELLINGS.reduce((version, [word, spellings]) => version.replace(spellings, word), lower)
      // A remark in brackets, such as a revision or a date, adds nothing to the order.
      .replace(/ ?\((?:rev[a-z]*\.? ?\d+| ?\d{4}\/[\d/]+ ?)\)$| \([a-z][^()]*\)$/, "")
      .replace(/^v(?:ersion)?[ .]?(?=\d)/, "")
      .replace(/(?:\.[x*])+$|(?<=\d)\*$/, ".*")
      .replace(SPACED_WORD, "-$1")
      // Java's 8u51 and 1.8.0_51 are NVD's 1.8.0 with update51.
      .replace(/^([5-8])u(?=\d+$)/, "1.$1.0-u")
      .replace(/^(1\.[5-8]\.0)_(?=\d+$)/, "$1-u")
  );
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

/** What a version adds to a release: "p1" in 9.6p1 is an update, "g" in 1.0.1g a letter, and "-log" a label. */
export type Suffix = "pre_release" | "update" | "letter" | "label";

/** Undefined unless the version is that release followed by a word. */
export function suffixAfter(release: ProductVersion, version: ProductVersion): Suffix | undefined {
  const [word, next] = [version[release.length], version[release.length + 1]];
  if (!word || word.rank > WORD_RANK || partsInCommon(release, version) < release.length) return undefined;
  if (word.rank < END.rank) return "pre_release";
  if (UPDATE_WORDS.has(word.text) && (word.text.length > 1 || (next && next.rank >= NUMBER_RANK))) return "update";
  return /^z?[a-z]$/.test(word.text) ? "letter" : "label";
}

export function isPreRelease(version: ProductVersion): boolean {
  return version.some(({ rank }) => rank < END.rank);
}

/** Whether two versions part at words that have no order between them, as 15.2(4)M3 and 15.2(4)E1 do. */
export function areOnOtherTracks(a: ProductVersion, b: ProductVersion): boolean {
  const fork = partsInCommon(a, b);
  const isTrack = (version: ProductVersion): boolean =>
    version[fork]?.rank === WORD_RANK && (version[fork + 1]?.rank ?? 0) >= NUMBER_RANK;
  return isTrack(a) && isTrack(b);
}

export function partsInCommon(a: ProductVersion, b: ProductVersion): number {
  const fork = a.findIndex((part, index) => part.rank !== b[index]?.rank || part.text !== b[index]?.text);
  return fork === -1 ? a.length : fork;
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
