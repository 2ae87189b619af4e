import type { Doubt } from "../../../core/outcome.ts";
import { isPreRelease } from "../../../versions/product.ts";
import { compareReleases, type Release, shareScheme } from "../../../versions/product-release.ts";
import { type Range, releasesOf } from "../record/range.ts";
import type { Judgement } from "./judge.ts";
import { messages } from "./messages.ts";

const MAX_IDS_NAMED = 3;
/** Marks that belong to a vendor's scheme, and that no other product's versions happen to have. */
const SCHEME_MARKS = [/\)[a-z]/, /^[-_.]?r\d/, /^[-_.]?u[_.-]?\d/, /^[-_.]?[cs]u[_.-]?\d/];

/** A version can be put in order with any other, and still be unlike all that the product's records name. */
export function schemeDoubt(version: string, release: Release, ranges: readonly Range[]): Doubt | undefined {
  const named = ranges.flatMap(releasesOf);
  const mark = SCHEME_MARKS.find((pattern) => pattern.test(release.rest));
  const isAlike = (other: Release): boolean => shareScheme(other, release) && (!mark || mark.test(other.rest));
  if (named.length === 0 || (named.some(isAlike) && !isAddress(release, named))) return undefined;
  return { reason: messages.other_scheme({ version }), next: messages.give_whole({ example: exampleOf(ranges) }) };
}

/** "nginx 192.168.1.10" is above every range, and is where the product runs. */
function isAddress({ numbers, rest }: Release, named: readonly Release[]): boolean {
  const isShapedSo = rest === "" && numbers.length === 4 && numbers.every((number) => number <= 255);
  return isShapedSo && !named.some((other) => other.numbers.length > 3 || other.numbers[0] === numbers[0]);
}

export function doubtsOfRecords(judgements: ReadonlyMap<string, Judgement>): Doubt[] {
  const doubt = (
    cause: Judgement["cause"],
    reason: (values: { count: number; ids: string[] }) => Doubt["reason"],
    next: Doubt["next"],
  ): Doubt[] => {
    const ids = [...judgements].flatMap(([id, each]) => (each.verdict === "unknown" && each.cause === cause ? id : []));
    return ids.length > 0 ? [{ reason: reason({ count: ids.length, ids: ids.slice(0, MAX_IDS_NAMED) }), next }] : [];
  };
  return [
    ...doubt("edition", messages.editions_disagree, messages.give_edition()),
    ...doubt(undefined, messages.not_compared, messages.read_records()),
    ...doubt("no_ranges", messages.no_ranges, messages.read_records()),
  ];
}

/** The highest whole version that the records name, if possible in the same series as `near`. */
export function exampleOf(ranges: readonly Range[], near?: Release): string | null {
  const ends = ranges.flatMap(({ row, limits }) => {
    const { written = "", release } = limits?.end ?? {};
    const isWhole = release && release.rest !== ".*" && !isPreRelease(release.parts);
    return isWhole ? { written, release, isFix: row.fixed !== null } : [];
  });
  const closeness = ({ numbers }: Release): number => Number(near?.numbers.every((each, at) => each === numbers[at]));
  const best = ends.reduce<(typeof ends)[number] | undefined>((top, end) => {
    if (!top) return end;
    const order =
      closeness(end.release) - closeness(top.release) ||
      Number(end.isFix) - Number(top.isFix) ||
      compareReleases(end.release, top.release);
    return order > 0 ? end : top;
  }, undefined);
  return best?.written ?? null;
}
