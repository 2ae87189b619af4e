import * as z from "zod";

export const Severity = z.enum(["NONE", "LOW", "MEDIUM", "HIGH", "CRITICAL"]);
export type Severity = z.infer<typeof Severity>;

/** A CVSS score, with its author in `source`. */
export const Score = z.object({
  version: z.string(),
  score: z.number(),
  severity: Severity,
  vector: z.string(),
  source: z.string(),
});
export type Score = z.infer<typeof Score>;

export const Epss = z.object({ score: z.number(), percentile: z.number(), date: z.string() });
export type Epss = z.infer<typeof Epss>;

export const Kev = z.object({
  date_added: z.string(),
  due_date: z.string(),
  ransomware: z.enum(["known", "unknown"]),
});
export type Kev = z.infer<typeof Kev>;

/** The rating scale of CVSS 3 and 4, and NVD's for version 2, which has neither NONE nor CRITICAL. */
export function severityOf(score: number, version: string): Severity {
  const isVersion2 = version.startsWith("2");
  if (score >= 9 && !isVersion2) return "CRITICAL";
  if (score >= 7) return "HIGH";
  if (score >= 4) return "MEDIUM";
  return score > 0 || isVersion2 ? "LOW" : "NONE";
}

/** A fraction as a percentage, with every digit that EPSS publishes: 0.99999 is "99.999%", never "100%". */
export function percent(fraction: number): string {
  return `${Number((fraction * 100).toFixed(3))}%`;
}
