import type { Message } from "../../../core/message.ts";
import { partsInCommon } from "../../../versions/product.ts";
import { orderOf, type Release, shareScheme, yearOf } from "../../../versions/product-release.ts";
import type { Fit } from "../record/fit.ts";
import { type Range, releasesOf } from "../record/range.ts";
import type { Affected } from "../schema.ts";
import type { Relevance } from "./editions.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";

export interface Judgement {
  verdict: "affected" | "unknown";
  /** The rows that decided it. */
  affected: Affected[];
  note?: Message;
  /** Why it is unknown, if not because the ranges could not be compared. */
  cause?: "edition" | "no_ranges";
}

export interface Question {
  version: Release;
  fitIn(range: Range): Fit;
  relevance(range: Range): Relevance;
}

const MAX_CONDITIONS_NAMED = 3;

/** The verdict of one record. Undefined: it does not affect the version. */
export function judge(listing: Listing, question: Question): Judgement | undefined {
  const { ranges } = listing;
  if (ranges.length === 0) return { verdict: "unknown", affected: [], cause: "no_ranges" };
  const relevant = ranges.filter((range) => question.relevance(range) !== "other");
  const fits = relevant.map(question.fitIn);
  if (fits.includes("inside")) {
    const holding = relevant.filter((_, at) => fits[at] === "inside");
    return judgeHeld(holding, relevant, ranges, question);
  }
  if (fits.every((fit) => fit === "outside")) return undefined;

  const open: Range[] = [];
  for (const source of ["nvd", "cna"]) {
    const own = relevant.filter(({ row }) => row.source === source);
    const isOpen = openAmong(own, listing, question.version);
    const left = relevant.filter((range, at) => range.row.source === source && isOpen(range, fits[at]));
    // One author's complete "no" stands, even if the other wrote prose.
    if (own.length > 0 && left.length === 0) return undefined;
    open.push(...left);
  }
  return { verdict: "unknown", affected: rowsOf(open) };
}

/** Of one author's ranges, tells those that may yet hold the version from those that are about something else. */
function openAmong(own: readonly Range[], { id }: Listing, version: Release): (range: Range, fit?: Fit) => boolean {
  const comparable = own.flatMap(releasesOf).filter((release) => shareScheme(release, version));
  const namesItsSeries = comparable.some(({ numbers }) => numbers[0] === version.numbers[0]);
  const isLaterThanRecord = (yearOf(version) ?? 0) > Number(id.split("-")[1]) + 1;
  return (range, fit) => {
    const { row, limits, variant } = range;
    if (fit === "outside") return false;
    // Where NVD lists every release, the list often has a "-" or a name such as "preview" among the numbers.
    const isNumberless = row.source === "nvd" && (!row.bounds || (!!limits?.isExact && !/\d/.test(row.range)));
    if (isNumberless) return comparable.length === 0;
    // An edition may count in its own way, as a cloud service does by years.
    const named = releasesOf(range);
    const countsApart = variant.key !== "" && named.length > 0 && !named.some((end) => shareScheme(end, version));
    if (countsApart && namesItsSeries) return false;
    return fit !== "other_scheme" || !(namesItsSeries || isLaterThanRecord);
  };
}

function judgeHeld(
  holding: readonly Range[],
  relevant: readonly Range[],
  all: readonly Range[],
  { version, relevance, fitIn }: Question,
): Judgement | undefined {
  const affected = rowsOf(holding);
  const isOwn = (range: Range): boolean => relevance(range) === "own";
  const isHeldAsOwn = holding.some(isOwn);
  const held = new Set(holding.map(({ variant }) => variant.key));
  const others = relevant.filter(
    (range) => range.variant.key !== "" && !held.has(range.variant.key) && (!isHeldAsOwn || isOwn(range)),
  );
  const conditions = conditionsOf(holding);

  const mended = others.filter((range) => isMendedBy(range, version, holding));
  if (!isHeldAsOwn && mended.some(isOwn)) return undefined;
  // The issuer names no edition, and NVD says that the range is another edition's.
  const elsewhere = all.filter((range) => relevance(range) === "other" && fitIn(range) === "inside");
  const isOthersRange = elsewhere.length > 0 && holding.every(({ row }) => row.source === "cna");
  if (isOthersRange && others.some(isOwn)) return undefined;

  if (mended.length > 0) {
    const note = messages.fixed_in_one_edition({ fixed: mended[0]?.row.fixed ?? "", conditions: conditionsOf(mended) });
    return { verdict: "unknown", affected: [...affected, ...rowsOf(mended)], note, cause: "edition" };
  }
  if (isOthersRange || holding.every((range) => relevance(range) === "perhaps_other")) {
    const note = messages.depends_on_edition({ conditions: conditionsOf([...holding, ...elsewhere]) });
    return { verdict: "unknown", affected, note, cause: "edition" };
  }
  return !isHeldAsOwn && dependsOnEdition(holding, others)
    ? { verdict: "affected", affected, note: messages.depends_on_edition({ conditions }) }
    : { verdict: "affected", affected };
}

/** Whether the version is this range's fix, or follows it on a branch of its own, as 2.541.3 follows Jenkins LTS 2.541.2. */
function isMendedBy({ row, limits }: Range, version: Release, holding: readonly Range[]): boolean {
  const fix = row.fixed === null ? undefined : limits?.end?.release;
  const order = fix && orderOf(version, fix);
  if (!fix || order === undefined || order < 0) return false;
  const closeness = (end: Release | undefined): number => (end ? partsInCommon(version.parts, end.parts) : 0);
  return order === 0 || holding.every((range) => closeness(fix) > closeness(range.limits?.end?.release));
}

/** NVD tells editions apart more finely than issuers do, so its rows decide where it has any. */
function dependsOnEdition(holding: readonly Range[], others: readonly Range[]): boolean {
  const byNvd = holding.filter(({ row }) => row.source === "nvd");
  const deciding = byNvd.length > 0 ? byNvd : holding;
  if (deciding.some(({ variant }) => variant.key === "")) return false;
  const editions = new Set(deciding.map(({ variant }) => variant.edition ?? "-"));
  const isOfOneEdition = editions.size === 1 && !editions.has("-");
  return isOfOneEdition || others.some(({ row }) => row.source === deciding[0]?.row.source);
}

function conditionsOf(ranges: readonly Range[]): string[] {
  return [...new Set(ranges.flatMap(({ row }) => row.condition ?? []))].slice(0, MAX_CONDITIONS_NAMED);
}

function rowsOf(ranges: readonly Range[]): Affected[] {
  return ranges.map(({ row }) => row);
}
