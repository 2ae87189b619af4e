import { percent } from "../../core/score.ts";
import { dateOfAbsence, hasAnswered, type Source } from "../../core/source.ts";
import { describeUpgradeTo } from "../../core/upgrade.ts";
import type { Advisory, AdvisoryCve, AdvisoryList, DistributionRating, WholeAdvisory } from "./schema.ts";

/** The phrases that the terminal, the reports and the text for a model share. */

const MAX_CVES_DESCRIBED = 5;

export function describeSeverity({ malicious, informational, severity, scores: [score] }: Advisory): string {
  if (malicious) return "MALICIOUS";
  if (score) return `${score.severity} ${score.score.toFixed(1)}`;
  return informational ?? severity ?? "unscored";
}

export function describeFix({ fixed, malicious }: Advisory): string {
  if (fixed.length > 0) return `fixed in ${fixed.join(", ")}`;
  return malicious ? "remove it" : "no fix is listed";
}

/** "Debian rates it unimportant". What an earlier release stored or sent has no rating. */
export function describeRating(rating: DistributionRating | null | undefined): string | undefined {
  return rating ? `${rating.distribution} rates it ${rating.rating}` : undefined;
}

/** Whose score it is, where the advisory has none of its own. */
export function describeScoreOrigin({ score_of, scores: [score] }: Advisory): string | undefined {
  return score_of && score && `the score of ${score_of}, by ${score.source}`;
}

/** What finding nothing means, given the state of OSV's data. */
export function describeAbsence(sources: readonly Source[]): string {
  const osv = sources.find(({ name }) => name === "osv");
  return osv?.status === "stale" ? `not listed in OSV as of ${dateOfAbsence(osv)}` : "none listed in OSV";
}

/** What to upgrade to, or that there is nothing. A team's server of an earlier release sends neither. */
export function describeRemedy(list: AdvisoryList): string | undefined {
  const isAffected = list.outcome?.is === "affected";
  return describeUpgradeTo(list) ?? (isAffected ? "No version to upgrade to is listed." : undefined);
}

/** An outcome has its own reason and next step. A list that judges no version has none, and needs them when empty. */
export function isEmptyWithoutVerdict({ outcome, total, undecided_total }: AdvisoryList): boolean {
  return !outcome && total + undecided_total === 0;
}

export function describeSearch({ package: { ecosystem, name, version } }: AdvisoryList): string {
  return `OSV's ${ecosystem} advisories were searched for the name "${name}", at ${version ?? "any version"}.`;
}

/** An advisory in a few lines, for a model. */
export function describeAdvisory(advisory: Advisory | WholeAdvisory, sources: readonly Source[]): string {
  const { id, aliases, summary, malicious, informational, cves, ranges, note, url } = advisory;
  const mostUrgent = cves.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, MAX_CVES_DESCRIBED);
  // A whole advisory has its versions package by package.
  const versions =
    "affected" in advisory ? [] : [`affects ${ranges.join(" | ") || "unknown versions"}`, describeFix(advisory)];
  return [
    `${id}${aliases.length > 0 ? ` (${aliases.join(", ")})` : ""}: ${summary}`,
    malicious && "MALICIOUS PACKAGE: treat any machine that installed it as compromised.",
    informational && `A notice (${informational}), not a vulnerability report.`,
    [describeScore(advisory), describeRating(advisory.distribution_rating), ...versions].filter(Boolean).join("; "),
    note,
    ...mostUrgent.map((cve) => `${cve.id}: ${describeKev(cve, sources)}; ${describeEpss(cve, sources)}`),
    cves.length > mostUrgent.length && `${cves.length - mostUrgent.length} more CVEs were left out.`,
    url,
  ]
    .filter(Boolean)
    .join("\n  ");
}

function describeScore(advisory: Advisory): string {
  const [score] = advisory.scores;
  if (!score) return advisory.severity ? `no CVSS score, rated ${advisory.severity} by its database` : "unscored";
  const origin = describeScoreOrigin(advisory);
  return `CVSS ${score.version} ${score.score.toFixed(1)} ${score.severity}${origin ? ` (${origin})` : ""}`;
}

function urgency({ kev, epss }: AdvisoryCve): number {
  return (kev ? 1 : 0) + (epss?.score ?? 0);
}

function describeKev({ kev }: AdvisoryCve, sources: readonly Source[]): string {
  if (kev) return `IN CISA KEV since ${kev.date_added}${kev.ransomware === "known" ? ", used by ransomware" : ""}`;
  const source = sources.find(({ name }) => name === "kev");
  if (!hasAnswered(source)) return "KEV status unknown";
  return source?.status === "stale" ? `NOT in CISA KEV as of ${dateOfAbsence(source)}` : "NOT in CISA KEV";
}

function describeEpss({ epss }: AdvisoryCve, sources: readonly Source[]): string {
  if (epss) return `EPSS ${percent(epss.score)}`;
  return hasAnswered(sources.find(({ name }) => name === "epss")) ? "no EPSS score" : "EPSS unknown";
}
