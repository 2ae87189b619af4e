import type { Epss, Kev, Severity } from "../../core/score.ts";
import type { Source } from "../../core/source.ts";
import { compareValues } from "../../versions/ordering.ts";
import { borrowScore, type CveScores, needsScore } from "./borrowed-score.ts";
import type { Advisory } from "./schema.ts";

/**
 * KEV and EPSS for these CVEs, and the scores of those in `toScore`. It never throws: a source that cannot answer says
 * so in `sources`.
 */
export type Exploitation = (
  cveIds: string[],
  toScore: string[],
) => {
  byId: ReadonlyMap<string, { epss: Epss | null; kev: Kev | null }>;
  sources: Source[];
  scores?: { byId: CveScores; sources: Source[] };
};

/** Where a rating stands in for a score, it counts as the lowest score that earns it. */
const LOWEST_SCORE: Record<Severity, number> = { NONE: 0, LOW: 0.1, MEDIUM: 4, HIGH: 7, CRITICAL: 9 };

/**
 * Fills in KEV and EPSS on each advisory, and its CVE's score where it has none of its own, with one look-up for them
 * all. Returns the sources of those facts.
 */
export function addExploitation(advisories: readonly Advisory[], exploitation: Exploitation): Source[] {
  const unscored = advisories.filter(needsScore);
  const { byId, sources, scores } = exploitation(cveIdsOf(advisories), cveIdsOf(unscored));
  for (const advisory of advisories) {
    for (const cve of advisory.cves) {
      const { epss = null, kev = null } = byId.get(cve.id) ?? {};
      cve.epss = epss;
      cve.kev = kev;
      if (epss && epss.score > (advisory.epss?.score ?? -1)) advisory.epss = epss;
      if (kev && (!advisory.kev || kev.date_added < advisory.kev.date_added)) advisory.kev = kev;
    }
  }
  if (!scores) return sources;
  const scored = unscored.filter((advisory) => borrowScore(advisory, scores.byId));
  return scored.length > 0 ? [...sources, ...scores.sources] : sources;
}

function cveIdsOf(advisories: readonly Advisory[]): string[] {
  return [...new Set(advisories.flatMap(({ cves }) => cves.map(({ id }) => id)))];
}

type Rated = Pick<Advisory, "scores" | "severity">;
type Urgency = Rated & Pick<Advisory, "id" | "malicious" | "kev" | "epss">;

/** Malicious code, then known exploitation, then its likelihood, then severity. */
export function mostUrgentFirst(a: Urgency, b: Urgency): number {
  return (
    Number(b.malicious) - Number(a.malicious) ||
    Number(b.kev !== null) - Number(a.kev !== null) ||
    (b.epss?.score ?? -1) - (a.epss?.score ?? -1) ||
    headlineScore(b) - headlineScore(a) ||
    compareValues(a.id, b.id)
  );
}

/** -1 for an advisory that nobody has rated. */
export function headlineScore({ scores, severity }: Rated): number {
  return scores[0]?.score ?? (severity ? LOWEST_SCORE[severity] : -1);
}
