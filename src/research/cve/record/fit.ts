import { areOnOtherTracks, isPreRelease, suffixAfter } from "../../../versions/product.ts";
import { compareReleases, orderOf, type Release, readRelease, shareScheme } from "../../../versions/product-release.ts";
import { type Limit, type Limits, type Range, releasesOf, spansSchemes } from "./range.ts";

/** `other_scheme`: the range is numbered in another way, and nothing in it suggests that it holds the version. */
export type Fit = "inside" | "outside" | "unsure" | "other_scheme";

export function fitOf(range: Range, version: Release): Fit {
  const { limits, series } = range;
  if (series) {
    if (!startsWith(version, series)) return "outside";
    // Such a row's bounds may be those of a package that the product ships.
    if (Object.keys(range.row.bounds ?? {}).length > 0 && !releasesOf(range).some((end) => startsWith(end, series))) {
      return "unsure";
    }
  }
  if (!limits) return "unsure";
  const fit = limits.isExact && limits.end ? fitOfExact(range, limits.end, version) : fitOfSpan(range, limits, version);
  return fit === "inside" && range.isTentative ? "unsure" : fit;
}

function startsWith({ prefix, numbers }: Release, series: readonly number[]): boolean {
  return prefix === "" && series.every((number, at) => number === (numbers[at] ?? 0));
}

function fitOfExact(range: Range, { release }: Limit, version: Release): Fit {
  if (!release) return "other_scheme";
  if (!shareScheme(release, version)) {
    // In NVD's "enterprise_8.1.5" the word is an edition.
    const isLabelled = release.prefix.length > 3 && release.numbers.length > 1;
    if (!isLabelled || !shareScheme({ ...release, prefix: "" }, version)) return "other_scheme";
    return compareReleases(release, version) === 0 ? "unsure" : "outside";
  }
  const order = compareReleases(version, release);
  if (order === 0) return "inside";
  // The version may be any of its builds.
  if (release.rest.includes("build") && suffixAfter(version.parts, release.parts) === "update") return "unsure";
  if (order < 0 && range.spelling.listsLastUpdateOnly && startsWith(version, release.numbers.slice(0, 2))) {
    return "unsure";
  }
  return mayBeSame(release, version) || mayBeSame(version, release)
    ? "unsure"
    : fitOfExtension(range, release, version);
}

/** Whether `other` may be another way to write the version: 6.0.3 for 6.0 SP3, or 2019 CU14 for one of its builds. */
function mayBeSame(version: Release, other: Release): boolean {
  const [, word, number] = /^[-_.]?(r|u|cu|su|sp|build)[-_.]?(\d+)/.exec(version.rest) ?? [];
  if (word === undefined || !startsWith({ ...other, prefix: "" }, version.numbers)) return false;
  if (word === "build") return areOnOtherTracks(version.parts, other.parts);
  return other.numbers[version.numbers.length] === Number(number);
}

function fitOfSpan(range: Range, limits: Limits, version: Release): Fit {
  const { start, end } = limits;
  const isOrdered = spansSchemes(limits) && version.prefix === end?.release?.prefix;
  const side = (limit: Limit | undefined, inward: 1 | -1): Fit => {
    if (!limit) return "inside";
    const { release, isIncluded } = limit;
    if (!release) return "unsure";
    const order = isOrdered ? compareReleases(version, release) : orderOf(version, release);
    if (order === undefined) {
      return shareScheme(version, release) || compareReleases(version, release) !== -inward ? "unsure" : "other_scheme";
    }
    if (order === inward || (order === 0 && isIncluded)) return "inside";
    return isIncluded ? fitOfExtension(range, release, version) : "outside";
  };
  const sides = [side(start, 1), side(end, -1)];
  return (["outside", "other_scheme", "unsure"] as const).find((fit) => sides.includes(fit)) ?? "inside";
}

/** Whether naming a release also names a version that adds to it, as 9.6p1 adds to 9.6. */
function fitOfExtension({ update, spelling, limits }: Range, named: Release, version: Release): Fit {
  if (version.rest === "") {
    // NVD's "up to 2.6.21, update rc7" is also read as "up to 2.6.21".
    const endsAtItsPreRelease = !limits?.isExact && update !== undefined && update !== "*" && isPreRelease(named.parts);
    return endsAtItsPreRelease && suffixAfter(version.parts, named.parts) ? "unsure" : "outside";
  }
  // 12.2T is the train of 12.2(15)T3, and 10.5 the branch of 10.5-50.10. The fix usually comes within it.
  const branch = version.text.replace(/\([^)]*\)([a-z]*).*/, "$1").replace(/(?<=^[\d.]+)-\d.*/, "");
  if (branch !== version.text) {
    const release = readRelease(branch, spelling);
    if (release && compareReleases(release, named) === 0) return "unsure";
    if (version.rest.includes(")")) return "outside";
  }
  const suffix = suffixAfter(named.parts, version.parts);
  if (suffix === undefined || suffix === "letter") return "outside";
  if (suffix === "label" || update === undefined) return "unsure";
  return update === "*" ? "inside" : "outside";
}
