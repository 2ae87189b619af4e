import { isPreRelease, suffixAfter } from "../../../versions/product.ts";
import { compareReleases, type Release, shareScheme } from "../../../versions/product-release.ts";
import { groupBy } from "../record/group-by.ts";
import type { Range } from "../record/range.ts";

/** Products change how they count, so only this many neighbouring series show what a whole version looks like. */
const NEIGHBOURS = 6;
/** Most of Firefox's ranges end at a version as short as "146.0", and hardly any of Tomcat's do. */
const MIN_SHARE_AS_SHORT = 1 / 3;
/** Updates without which a version says little, as in Exchange 2019 CU12 and Junos 21.4R3. */
const NEEDED_UPDATE = /^[-_.]?(?:r|u|cu|su|x|take|build)[-_.]?\d|^[(-]\d/;

/** Whether plain numbers are one version of this product, as Firefox's 146 is, or a series, as Tomcat's 9 is. */
export function isWholeVersion(version: Release, all: readonly Range[]): boolean {
  const count = version.numbers.length;
  const ranges = all.filter(({ limits }) => limits?.end?.release && shareScheme(limits.end.release, version));
  const fixes = endsOf(ranges.filter(({ row }) => row.fixed !== null));
  if (count > 1 && fixes.some(({ text }) => text === version.text)) return true;
  if (endsOf(ranges).some((end) => needsUpdate(end) && suffixAfter(version.parts, end.parts) === "update"))
    return false;

  // Firefox ESR counts in a longer way than Firefox, and a list of single versions often has a series among them.
  const ordinary = ranges.filter(({ variant }) => variant.qualifiers.length === 0);
  const counted = ordinary.length > 0 ? ordinary : ranges;
  const spans = counted.filter(({ limits }) => !limits?.isExact);
  const isLater = (release: Release | undefined): release is Release =>
    !!release && isInSeries(release, version) && release.numbers.slice(count).some(Boolean);
  if (count <= 2 && spans.some(({ limits }) => isLater(limits?.start?.release))) return false;
  if (count === 1 && endsOf(counted).some((end) => isLater(end) && end.numbers[1] !== 0)) return false;

  const share = shareAsShort(version, endsOf(spans.length > 0 ? spans : counted));
  return share >= MIN_SHARE_AS_SHORT || (share > 0 && (count > 2 || !endsOf(counted).some(isLater)));
}

export function isInSeries(release: Release, series: Release): boolean {
  return shareScheme(release, series) && series.numbers.every((number, at) => number === (release.numbers[at] ?? 0));
}

/** Among the series nearest to the version, the mean share of ends that are no longer than it. "146.0" is as short as "146". */
function shareAsShort(version: Release, ends: readonly Release[]): number {
  const count = version.numbers.length;
  const series = groupBy(ends.toSorted(compareReleases), ({ numbers }) => numbers.slice(0, count).join("."));
  const below = series.filter(([first]) => first && compareReleases(first, version) < 0).length;
  const from = Math.max(0, Math.min(below - NEIGHBOURS / 2, series.length - NEIGHBOURS));
  const isAsShort = (end: Release): boolean => !needsUpdate(end) && !end.numbers.slice(count).some(Boolean);
  const shares = series.slice(from, from + NEIGHBOURS).map((group) => group.filter(isAsShort).length / group.length);
  return shares.length === 0 ? 1 : shares.reduce((sum, share) => sum + share) / shares.length;
}

function endsOf(ranges: readonly Range[]): Release[] {
  return ranges
    .flatMap(({ limits }) => limits?.end?.release ?? [])
    .filter(({ rest, parts }) => rest !== ".*" && !isPreRelease(parts));
}

function needsUpdate({ rest }: Release): boolean {
  return NEEDED_UPDATE.test(rest);
}
