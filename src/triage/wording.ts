import { hasAnswered, type Source } from "../core/source.ts";
import { counted, grouped } from "../core/text.ts";
import { FORMAT_NAMES } from "./formats.ts";
import type { Fix, Triage, TriageItem, UnknownId } from "./schema.ts";

/** The phrases that the terminal, the reports and the text for a model share. */

export function describeTotals({ format, data, unknown, sources }: Triage): string {
  const exploited = grouped(data.filter(({ kev }) => kev).length);
  const assets = new Set([...data, ...unknown].flatMap((entry) => entry.assets)).size;
  const parts = [
    `${counted(data.length, "vulnerability", "vulnerabilities")} ranked`,
    data.length > 0 && (answered("kev", sources) ? `${exploited} in CISA KEV` : "KEV status unknown"),
    unknown.length > 0 && `${counted(unknown.length, "id")} unknown`,
    assets > 0 && counted(assets, "asset"),
  ];
  // A newer server may know a format that this version does not.
  return `Read as ${FORMAT_NAMES[format] ?? format}: ${parts.filter(Boolean).join(", ")}.`;
}

export function answered(name: string, sources: readonly Source[]): boolean {
  return hasAnswered(sources.find((source) => source.name === name));
}

export function describeScore({ malicious, cvss, severity }: TriageItem): string {
  if (malicious) return "MALICIOUS";
  return cvss ? `${cvss.score.toFixed(1)} ${cvss.severity}` : (severity ?? "no score");
}

export function describeFixes({ fixes, malicious, kev }: TriageItem, max = Number.POSITIVE_INFINITY): string {
  if (fixes.length === 0 && malicious) return "remove the package";
  if (fixes.length === 0) return `the record names no fixed version${kev ? `. CISA: ${kev.required_action}` : ""}`;
  return firstOf(fixes.map(describeFix), max, "; ");
}

function describeFix({ product, ecosystem, installed, fixed }: Fix): string {
  const name = [product, installed, ecosystem && `(${ecosystem})`].filter(Boolean).join(" ");
  return fixed.length > 0 ? `${name} fixed in ${fixed.join(", ")}` : `${name} has no fix listed`;
}

/** Gives a function that lists assets, each address with its host's name. */
export function assetLister(
  { hostnames }: Triage,
  max = Number.POSITIVE_INFINITY,
): (assets: readonly string[]) => string {
  const names = new Map(hostnames.map(({ asset, name }) => [asset, `${asset} (${name})`]));
  return (assets) =>
    firstOf(
      assets.map((asset) => names.get(asset) ?? asset),
      max,
    );
}

export function firstOf(items: readonly string[], max: number, separator = ", "): string {
  const more = items.length - max;
  return more > 0 ? `${items.slice(0, max).join(separator)} and ${grouped(more)} more` : items.join(separator);
}

export function unknownByReason({ unknown }: Triage): Map<string, UnknownId[]> {
  const groups = new Map<string, UnknownId[]>();
  for (const entry of unknown) {
    const group = groups.get(entry.reason) ?? [];
    group.push(entry);
    groups.set(entry.reason, group);
  }
  return groups;
}
