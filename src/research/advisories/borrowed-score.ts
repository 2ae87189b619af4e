import { type Score, Severity } from "../../core/score.ts";
import type { Advisory } from "./schema.ts";

/** The headline score of each CVE that has one. */
export type CveScores = ReadonlyMap<string, Score | "rejected">;

/** A reviewed rating, such as GitHub's, is the advisory's own verdict, and a notice that is no flaw needs no score. */
export function needsScore({ scores, severity, distribution_rating, informational, cves }: Advisory): boolean {
  return scores.length === 0 && cves.length > 0 && !informational && (severity === null || !!distribution_rating);
}

/**
 * Gives an unscored advisory the highest score among its CVEs, and says whether it did. A CVE without a score may be
 * the worst of them, so while there is one the others can only raise the advisory's severity, or show it to be critical.
 */
export function borrowScore(advisory: Advisory, scores: CveScores): boolean {
  const cves = advisory.cves.filter(({ id }) => scores.get(id) !== "rejected");
  const scored = cves.flatMap(({ id }) => {
    const score = scores.get(id);
    return typeof score === "object" ? { id, score } : [];
  });
  const [highest] = scored.sort(
    (a, b) => rank(b.score.severity) - rank(a.score.severity) || b.score.score - a.score.score,
  );
  if (!highest) return false;
  if (scored.length < cves.length && rank(highest.score.severity) < rank(advisory.severity ?? "CRITICAL")) return false;
  advisory.scores = [highest.score];
  advisory.severity = highest.score.severity;
  advisory.score_of = highest.id;
  return true;
}

function rank(severity: Severity): number {
  return Severity.options.indexOf(severity);
}
