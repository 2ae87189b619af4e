import { isPreRelease, parseProductVersion } from "../../../versions/product.ts";
import type { Affected } from "../schema.ts";
import { compare, withBounds } from "./bounds.ts";
import { buildsOfBranch } from "./branch-builds.ts";
import { withFixOfEachBranch } from "./branch-fixes.ts";
import { parseCpe } from "./cpe.ts";
import { parseWrittenRanges } from "./written-list.ts";

/** A CPE with any version but one update, and no colon escaped before it. */
const NAMES_UPDATE = /^(?:[^:]*:){5}\*:[^*]/;

/** Rows with the ranges that their authors meant, where those differ from what the fields literally say. Idempotent. */
export function reread(rows: Affected[]): Affected[] {
  let corrected: Affected[] | undefined;
  for (const [index, row] of rows.entries()) {
    const meant = row.source === "nvd" ? throughUpdate(row) : fromIssuer(row, rows);
    if (meant) corrected ??= rows.slice(0, index);
    corrected?.push(...(meant ?? [row]));
  }
  return withFixOfEachBranch(corrected ?? rows);
}

/** NVD writes "up to and including 7.2p2" as an end of 7.2 on a CPE whose update is p2. */
function throughUpdate(row: Affected): Affected[] | undefined {
  const { bounds, cpe } = row;
  const end = bounds?.below ?? bounds?.at_most;
  if (end === undefined || !cpe || !NAMES_UPDATE.test(cpe)) return undefined;
  const update = parseCpe(cpe)?.update ?? "*";
  if (update === "*" || update === "-" || end.toLowerCase().endsWith(update)) return undefined;
  const through = `${end}-${update}`;
  const version = parseProductVersion(through);
  if (!version) return undefined;
  if (bounds?.below === undefined) return [withBounds(row, { ...bounds, at_most: through })];
  return isPreRelease(version) ? undefined : [withBounds(row, { ...bounds, below: through })];
}

function fromIssuer(row: Affected, rows: readonly Affected[]): Affected[] | undefined {
  if (!row.bounds && isEndedElsewhere(row, rows)) return [];
  if (!row.bounds) return parseWrittenRanges(row)?.map((bounds) => withBounds(row, bounds));
  const branch = buildsOfBranch(row);
  if (branch) return [withBounds(branch, branch.bounds)];
  // An end of "2025.3.156, 2026.1.139" lists the fix of each branch.
  const fixes = row.bounds.below?.split(",").map((fix) => fix.trim()) ?? [];
  if (fixes.length < 2 || !fixes.every((fix) => parseProductVersion(fix))) return undefined;
  return fixes.map((below) => withBounds(row, { ...row.bounds, below }));
}

/** Some issuers give a range's start on one row and its end on the next, which then covers it. */
function isEndedElsewhere({ range, vendor, product, condition }: Affected, rows: readonly Affected[]): boolean {
  const [, start] = /^from (\S+), with no end given$/.exec(range) ?? [];
  if (start === undefined) return false;
  return rows.some(({ bounds, ...other }) => {
    const end = bounds?.at_least === undefined ? (bounds?.below ?? bounds?.at_most) : undefined;
    const isSame = other.vendor === vendor && other.product === product && other.condition === condition;
    return isSame && end !== undefined && compare(start, end) === -1;
  });
}
