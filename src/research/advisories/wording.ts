import { percent } from "../../core/score.ts";
import { dateOfAbsence, hasAnswered, type Source } from "../../core/source.ts";
import type { Advisory, AdvisoryCve } from "./schema.ts";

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

/** What finding nothing means, given the state of OSV's data. */
export function describeAbsence(sources: readonly Source[]): string {
  const osv = sources.find(({ name }) => name === "osv");
  return osv?.status === "stale" ? `not listed in OSV as of ${dateOfAbsence(osv)}` : "none listed in OSV";
}

/** An advisory in a few lines, for a model. */
export function describeAdvisory(advisory: Advisory, sources: readonly Source[]): string {
  const { id, aliases, summary, malicious, informational, severity, scores, cves, ranges, url } = advisory;
  const [score] = scores;
  const rated = severity ? `no CVSS score, rated ${severity} by its database` : "unscored";
  const mostUrgent = cves.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, MAX_CVES_DESCRIBED);
  return [
    `${id}${aliases.length > 0 ? ` (${aliases.join(", ")})` : ""}: ${summary}`,
    malicious && "MALICIOUS PACKAGE: treat any machine that installed it as compromised.",
    informational && `A notice (${informational}), not a vulnerability report.`,
    `${score ? `CVSS ${score.version} ${score.score.toFixed(1)} ${score.severity}` : rated}; ` +
      `affects ${ranges.join(" | ") || "unknown versions"}; ${describeFix(advisory)}`,
    ...mostUrgent.map((cve) => `${cve.id}: ${describeKev(cve, sources)}; ${describeEpss(cve, sources)}`),
    cves.length > mostUrgent.length && `${cves.length - mostUrgent.length} more CVEs were left out.`,
    url,
  ]
    .filter(Boolean)
    .join("\n  ");
}

function urgency({ kev, epss }: AdvisoryCve): number {
  return (kev ? 1 : 0) + (epss?.score ?? 0);
}

function describeKev({ kev }: AdvisoryCve, sources: readonly Source[]): string {
  if (kev) return `IN CISA KEV since ${kev.date_added}${kev.ransomware === "known" ? ", used by ransomware" : ""}`;
  const source = sources.find(({ name }) => name === "kev");
  if (!hasAnswered(source)) return "KEV status unknown";
  return source?.status === "stale" ? `not listed in KEV as of ${dateOfAbsence(source)}` : "not in KEV";
}

function describeEpss({ epss }: AdvisoryCve, sources: readonly Source[]): string {
  if (epss) return `EPSS ${percent(epss.score)}`;
  return hasAnswered(sources.find(({ name }) => name === "epss")) ? "no EPSS score" : "EPSS unknown";
}
