import type { Affected, Bounds } from "../schema.ts";
import { describeBounds } from "./bounds.ts";
import { type Cpe, parseCpe } from "./cpe.ts";

export interface NvdConfiguration {
  operator?: string;
  nodes?: { operator?: string; negate?: boolean; cpeMatch?: CpeMatch[] }[];
}

interface CpeMatch {
  vulnerable: boolean;
  criteria: string;
  versionStartIncluding?: string;
  versionStartExcluding?: string;
  versionEndIncluding?: string;
  versionEndExcluding?: string;
}

const MAX_PLATFORMS_NAMED = 4;

/** One row for each vulnerable match. In an AND group, the matches that are not vulnerable are what it runs on. */
export function nvdRanges(configurations: readonly NvdConfiguration[]): Affected[] {
  const rows = new Map<string, Affected>();
  for (const { operator, nodes = [] } of configurations) {
    const matches = nodes.flatMap((node) => (node.negate ? [] : (node.cpeMatch ?? [])));
    const isJoint = operator === "AND" || nodes.some((node) => node.operator === "AND");
    const platform = isJoint ? describePlatforms(matches.filter((match) => !match.vulnerable)) : "";
    for (const match of matches) {
      const cpe = match.vulnerable ? parseCpe(match.criteria) : undefined;
      if (!cpe) continue;
      const row = rowOf(match, cpe, platform);
      rows.set(match.criteria + row.range + platform, row);
    }
  }
  return [...rows.values()];
}

function rowOf(match: CpeMatch, cpe: Cpe, platform: string): Affected {
  const bounds = boundsOf(match, cpe);
  const row: Affected = {
    vendor: cpe.vendor,
    product: cpe.product,
    cpe: match.criteria,
    range: bounds ? describeBounds(bounds) : "no version given",
    // An inclusive end is only the last version known to be affected, and names no fix.
    fixed: bounds?.below ?? null,
    source: "nvd",
    bounds,
  };
  const edition = cpe.qualifiers.length > 0 ? `for ${cpe.qualifiers.join(", ")}` : "";
  if (edition || platform) row.condition = edition && platform ? `${edition}; ${platform}` : edition || platform;
  return row;
}

function boundsOf(match: CpeMatch, { version, update }: Cpe): Bounds | null {
  const bounds: Bounds = {};
  if (match.versionStartIncluding) bounds.at_least = unescaped(match.versionStartIncluding);
  if (match.versionStartExcluding) bounds.above = unescaped(match.versionStartExcluding);
  if (match.versionEndExcluding) bounds.below = unescaped(match.versionEndExcluding);
  if (match.versionEndIncluding) bounds.at_most = unescaped(match.versionEndIncluding);
  if (version === "*" || Object.keys(bounds).length > 0) return bounds;
  if (version === "-") return null;
  return { exactly: update === "*" || update === "-" ? version : `${version}-${update}` };
}

/** Bounds are escaped as in a CPE: "12.2\(15\)". */
function unescaped(version: string): string {
  return version.includes("\\") ? version.replace(/\\(.)/g, "$1") : version;
}

function describePlatforms(matches: readonly CpeMatch[]): string {
  const names = new Set<string>();
  for (const match of matches) {
    const cpe = parseCpe(match.criteria);
    if (!cpe) continue;
    const bounds = boundsOf(match, cpe);
    const versions = bounds && Object.keys(bounds).length > 0 ? ` ${describeBounds(bounds)}` : "";
    names.add(`${cpe.vendor} ${cpe.product}${versions}`);
  }
  if (names.size === 0) return "";
  const more = names.size - MAX_PLATFORMS_NAMED;
  return `on ${[...names].slice(0, MAX_PLATFORMS_NAMED).join(" or ")}${more > 0 ? ` or ${more} more` : ""}`;
}
