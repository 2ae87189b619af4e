import { type Score, severityOf } from "../../../core/score.ts";

export interface CvssData {
  version?: string;
  baseScore?: number;
  vectorString?: string;
}

const NVD_AUTHOR = "nvd@nist.gov";

/** Authors that NVD names only by an id. */
const AUTHOR_NAMES = new Map([
  ["134c704f-9b21-4f2e-91b3-4a467353bcc0", "CISA-ADP"],
  ["af854a3a-2127-422b-91ae-364da2661108", "CVE Program"],
]);

/** The score exactly as published. 0.0 is a real score. */
export function scoreOf(data: CvssData | undefined, listedVersion: string, author: string): Score | undefined {
  if (typeof data?.baseScore !== "number") return undefined;
  const version = data.version ?? listedVersion;
  return {
    version,
    score: data.baseScore,
    severity: severityOf(data.baseScore, version),
    vector: data.vectorString ?? "",
    source: AUTHOR_NAMES.get(author) ?? author,
  };
}

/**
 * The headline first. Among 4.0 and 3.1 the author decides (NVD, then the issuer, then anyone), and one author's 4.0
 * comes before their 3.1. Then come 3.0 and 2.0. NVD's own label "Primary" says nothing of who wrote a score.
 */
export function rankScores(scores: readonly Score[], issuer: string): Score[] {
  const era = ({ version }: Score): number => (version === "3.0" ? 1 : version.startsWith("2") ? 2 : 0);
  const author = ({ source }: Score): number => (source === NVD_AUTHOR ? 0 : source === issuer ? 1 : 2);
  return scores.toSorted(
    (a, b) =>
      era(a) - era(b) ||
      author(a) - author(b) ||
      Number(b.version) - Number(a.version) ||
      b.score - a.score ||
      (a.source < b.source ? -1 : 1),
  );
}
