import type { Message } from "../../../core/message.ts";
import type { Doubt } from "../../../core/outcome.ts";
import { NO_UPGRADE, type Upgrade } from "../../../core/upgrade.ts";
import { spellingOf } from "../../../versions/product-spellings.ts";
import { fitOf } from "../record/fit.ts";
import type { Range } from "../record/range.ts";
import type { Affected } from "../schema.ts";
import { doubtsOfRecords, exampleOf, schemeDoubt } from "./doubts.ts";
import { relevanceTo } from "./editions.ts";
import { type Judgement, judge, type Question } from "./judge.ts";
import { type Listing, listingOf } from "./listing.ts";
import { messages } from "./messages.ts";
import { fitOfSeries, seriesOf } from "./series.ts";
import { readTypedVersion } from "./typed-version.ts";
import { upgradeOf } from "./upgrade.ts";

export type { Judgement };

/** A product at a version, as it was asked about. */
export interface Installed {
  /** "openbsd:openssh". */
  product: string;
  version: string;
  /** The edition, target software and hardware that a CPE or the question's words gave, in lower case. */
  editions: readonly string[];
}

/** A record that names the product, with its rows for that product. It has none if only its KEV entry names it. */
export interface Candidate {
  id: string;
  rows: readonly Affected[];
}

export interface Assessment extends Upgrade {
  /** The version as it was compared. */
  version: string;
  /** By id. A record that does not affect the version is left out. */
  judgements: Map<string, Judgement>;
  doubts: Doubt[];
  notes: Message[];
}

/** Judges one version against every record of its product. */
export function assess(installed: Installed, candidates: readonly Candidate[]): Assessment {
  const { product } = installed;
  const spelling = spellingOf(product);
  const listings = candidates.map(({ id, rows }) => listingOf(id, rows, spelling));
  const ranges = listings.flatMap((listing) => listing.ranges);
  const { text: version, release, edition, isPackage } = readTypedVersion(installed.version, ranges, spelling);
  if (!release) return byNameAlone(version, listings, ranges);

  const series = seriesOf(release, ranges);
  const question: Question = {
    version: series?.first ?? release,
    fitIn: (range) => (series ? fitOfSeries(range, series) : fitOf(range, release)),
    relevance: relevanceTo([...installed.editions, ...(edition ? [edition] : [])], ranges),
  };
  const judgements = judgementsOf(listings, (listing) => judge(listing, question));
  const affecting = listings.filter(({ id }) => judgements.get(id)?.verdict === "affected");

  const example = exampleOf(ranges, release);
  const ofSeries = series && { reason: messages.series({ version, product }), next: messages.give_whole({ example }) };
  const isSeriesOpen = series && (!series.mayBeFirstRelease || judgements.size > 0);
  const doubts = [schemeDoubt(version, release, ranges), ...(isSeriesOpen ? [ofSeries] : doubtsOfRecords(judgements))];
  // If every listed range holds the release of that name, the answer is that release's, and needs no comment.
  const isAsRelease = series?.mayBeFirstRelease && affecting.length > 0 && affecting.length === judgements.size;
  const notes = [
    isPackage && messages.package_version({ typed: installed.version, upstream: version }),
    series && !isAsRelease && messages.series_judged({ version, is_release_too: series.mayBeFirstRelease }),
  ];
  return {
    version,
    judgements,
    doubts: doubts.filter((doubt) => !!doubt),
    notes: notes.filter((note) => !!note),
    ...(affecting.length > 0 ? upgradeOf(listings, affecting, question) : NO_UPGRADE),
  };
}

/** What is no version, such as Office's "xp", can still be one that a record lists in those very letters. */
function byNameAlone(version: string, listings: readonly Listing[], ranges: readonly Range[]): Assessment {
  const judgements = judgementsOf(listings, (listing) => {
    const rows = listing.ranges.map(({ row }) => row);
    const naming = rows.filter(({ bounds }) => bounds?.exactly?.toLowerCase() === version.toLowerCase());
    return naming.length > 0 ? { verdict: "affected", affected: naming } : { verdict: "unknown", affected: rows };
  });
  const doubt = {
    reason: messages.not_a_version({ version }),
    next: messages.give_whole({ example: exampleOf(ranges) }),
  };
  return { version, judgements, doubts: [doubt], notes: [], ...NO_UPGRADE };
}

function judgementsOf(
  listings: readonly Listing[],
  judgeOne: (listing: Listing) => Judgement | undefined,
): Map<string, Judgement> {
  const judgements = new Map<string, Judgement>();
  for (const listing of listings) {
    const judgement = judgeOne(listing);
    if (judgement) judgements.set(listing.id, judgement);
  }
  return judgements;
}
