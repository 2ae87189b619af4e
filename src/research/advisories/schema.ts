import * as z from "zod";
import { Coded } from "../../core/coded.ts";
import { Outcome } from "../../core/outcome.ts";
import { Epss, Kev, Score, Severity } from "../../core/score.ts";
import { listOf, Source } from "../../core/source.ts";
import { Upgrade } from "../../core/upgrade.ts";

/** A null means "not listed" only if that source answered: see the answer's `sources`. */
export const AdvisoryCve = z.object({ id: z.string(), epss: Epss.nullable(), kev: Kev.nullable() });
export type AdvisoryCve = z.infer<typeof AdvisoryCve>;

export const DistributionRating = z.object({
  distribution: z.string(),
  rating: z.string().describe('In its own word, as Debian\'s "unimportant" or Red Hat\'s "important"'),
});
export type DistributionRating = z.infer<typeof DistributionRating>;

/** One package that an advisory names. A distribution's is there once for each release, as in "Debian:12". */
export const AffectedPackage = z.object({
  ecosystem: z.string(),
  name: z.string(),
  ranges: z.array(z.string()).describe("Empty if the advisory names no versions, or only commits"),
  fixed: z.array(z.string()),
  symbols: z.array(z.string()).describe("The vulnerable functions or import paths, where a database names them"),
  distribution_rating: DistributionRating.nullable(),
});
export type AffectedPackage = z.infer<typeof AffectedPackage>;

/** One flaw in one package: the OSV records that are aliases of each other, merged. */
export const Advisory = z.object({
  id: z.string(),
  aliases: z.array(z.string()),
  url: z.string(),
  summary: z.string(),
  malicious: z.boolean().describe("The package itself is reported as malicious"),
  informational: z.string().nullable().describe('The kind of a notice that is no vulnerability, as "unmaintained"'),
  severity: Severity.nullable().describe("Of the first score, or else the database's own rating; null if unrated"),
  scores: z.array(Score).describe("Worked out from the records' vectors, or else a CVE's. The first is the headline"),
  score_of: z.string().optional().describe("The CVE whose score this is, where the advisory has none of its own"),
  cves: z.array(AdvisoryCve),
  epss: Epss.nullable().describe("The highest among its CVEs"),
  kev: Kev.nullable().describe("The earliest entry among its CVEs"),
  ranges: z.array(z.string()).describe("The affected versions. With a version: the ranges that hold it"),
  fixed: z.array(z.string()).describe("With a version: the fix of the range that holds it"),
  published: z.string().nullable(),
  modified: z.string().nullable(),
  references: z.array(z.object({ url: z.string() })),
  distribution_rating: DistributionRating.nullable().optional().describe("A distribution's own urgency or priority"),
  note: z.string().optional().describe("What to know about this advisory or its fix"),
  note_coded: Coded.optional(),
});
export type Advisory = z.infer<typeof Advisory>;

/** An advisory as its id opens it. */
export const WholeAdvisory = Advisory.extend({
  details: z.string().nullable().describe("Its database's own text, in Markdown. Null if the mirror has not kept it"),
  affected: z.array(AffectedPackage),
  also_affected: z.array(AffectedPackage).describe("The packages that only its aliases name"),
  withdrawn: z.string().nullable().describe("When its database withdrew it"),
  records: z.array(z.string()).describe("The OSV records that `affected` comes from"),
});
export type WholeAdvisory = z.infer<typeof WholeAdvisory>;

const ONLY_BY_ID = { details: true, affected: true, also_affected: true, withdrawn: true, records: true } as const;

const notes = {
  notes: z.array(z.string()).describe("What to know before relying on this answer"),
  notes_coded: z.array(Coded).optional(),
};

export const AdvisoryRecord = WholeAdvisory.extend({ ...notes, sources: z.array(Source) });
export type AdvisoryRecord = z.infer<typeof AdvisoryRecord>;

/** An advisory that may or may not apply, because the versions could not be compared. */
export const UndecidedAdvisory = Advisory.extend({ reason: z.string(), reason_coded: Coded.optional() });
export type UndecidedAdvisory = z.infer<typeof UndecidedAdvisory>;

/** Asked for an id, the list holds that one advisory, whole, and `package` is the first that it names. */
export const AdvisoryList = listOf(WholeAdvisory.partial(ONLY_BY_ID)).extend({
  package: z.object({ ecosystem: z.string(), name: z.string(), version: z.string().nullable() }),
  outcome: Outcome.nullable().describe("Null for a list that judges no version"),
  ...Upgrade.shape,
  undecided: z.array(UndecidedAdvisory),
  undecided_total: z.number(),
  ...notes,
});
export type AdvisoryList = z.infer<typeof AdvisoryList>;

/** The advisory of a list that answers an id. */
export function openedIn({ data: [first] }: AdvisoryList): WholeAdvisory | undefined {
  return first?.affected ? (first as WholeAdvisory) : undefined;
}
