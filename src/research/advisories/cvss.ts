import calculator from "ae-cvss-calculator";
import { type Score, severityOf } from "../../core/score.ts";

// The library scores a vector with metrics missing or misspelt as if they were harmless, so it sees whole ones only.
const BASE_METRICS: Record<string, string[]> = {
  "2": ["AV:[NAL]", "AC:[HML]", "Au:[MSN]", "C:[NPC]", "I:[NPC]", "A:[NPC]"],
  "3": ["AV:[NALP]", "AC:[LH]", "PR:[NLH]", "UI:[NR]", "S:[UC]", "C:[NLH]", "I:[NLH]", "A:[NLH]"],
  "4": ["AV:[NALP]", "AC:[LH]", "AT:[NP]", "PR:[NLH]", "UI:[NPA]", ...["VC", "VI", "VA", "SC", "SI", "SA"].map(impact)],
};

/** A few hundred vectors make up nearly all of OSV, and working one out is slow. */
const kept = new Map<string, number | undefined>();
const MAX_KEPT_VECTORS = 10_000;

function impact(metric: string): string {
  return `${metric}:[NLH]`;
}

/**
 * OSV publishes vectors without their numbers. This gives the base score, or for 4.0 the one score that the whole
 * vector has. Undefined for a vector that is not valid: nothing is estimated.
 */
export function scoreVector(text: string, source: string): Score | undefined {
  const vector = text.trim().replace(/\/$/, "");
  const version = /^CVSS:(\d\.\d)\//.exec(vector)?.[1] ?? "2.0";
  if (!kept.has(vector)) {
    if (kept.size >= MAX_KEPT_VECTORS) kept.clear();
    kept.set(vector, isWhole(vector, version) ? calculate(vector, version) : undefined);
  }
  const score = kept.get(vector);
  if (score === undefined || !Number.isFinite(score)) return undefined;
  return { version, score: Math.abs(score), severity: severityOf(score, version), vector, source };
}

function isWhole(vector: string, version: string): boolean {
  return BASE_METRICS[version.charAt(0)]?.every((metric) => new RegExp(`(^|/)${metric}(/|$)`).test(vector)) ?? false;
}

function calculate(vector: string, version: string): number | undefined {
  try {
    if (version === "4.0") return new calculator.Cvss4P0(vector).calculateScores().overall;
    if (version === "3.1") return new calculator.Cvss3P1(vector).calculateScores().base;
    if (version === "3.0") return new calculator.Cvss3P0(vector).calculateScores().base;
    return version === "2.0" ? new calculator.Cvss2(vector).calculateScores().base : undefined;
  } catch {
    return undefined;
  }
}
