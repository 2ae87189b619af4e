import { isPreRelease, parseProductVersion } from "../../../versions/product.ts";
import type { Affected, Bounds } from "../schema.ts";
import { compare, describeBounds, fixOf } from "./bounds.ts";
import { buildsOfBranch } from "./branch-builds.ts";
import { parseCpe } from "./cpe.ts";
import { parseWrittenRanges } from "./written-list.ts";

/** A CPE with any version but one update, and no colon escaped before it. */
const NAMES_UPDATE = /^(?:[^:]*:){5}\*:[^*]/;

/** Rows with the ranges that their authors meant, where those differ from what the fields literally say. Idempotent. */
export function reread(rows: Affected[]): Affected[] {
  let corrected: Affected[] | undefined;
  for (const [index, row] of rows.entries()) {
    const meant = row.source === "nvd" ? throughUpdate(row) : fromIssuer(row);
    if (meant) corrected ??= rows.slice(0, index);
    corrected?.push(...(meant ?? [row]));
  }
  return corrected ?? rows;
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

function fromIssuer(row: Affected): Affected[] | undefined {
  if (!row.bounds) return parseWrittenRanges(row)?.map((bounds) => withBounds(row, bounds));
  const branch = buildsOfBranch(row);
  if (branch) return [withBounds(branch, branch.bounds)];
  return row.bounds.below?.includes(",")
    ? upToEachFix(row.bounds)?.map((bounds) => withBounds(row, bounds))
    : undefined;
}

/** An end of "2025.3.156, 2026.1.139" lists the fix of each branch. */
function upToEachFix({ below = "", ...start }: Bounds): Bounds[] | undefined {
  const fixes = below.split(",").map((fix) => fix.trim());
  if (!fixes.every((fix) => parseProductVersion(fix))) return undefined;
  return fixes
    .sort((a, b) => compare(a, b) ?? 0)
    .flatMap((fix, index): Bounds[] => {
      const before = fixes[index - 1];
      if (before === undefined) return [{ ...start, below: fix }];
      const above = `${before.replace(/(?:\.|-[a-z])\d+(?:-evo)?$/i, "")}.*`;
      return (compare(above, fix) ?? 0) < 0 ? [{ above, below: fix }] : [];
    });
}

function withBounds(row: Affected, bounds: Bounds): Affected {
  return { ...row, range: describeBounds(bounds), fixed: fixOf(bounds), bounds };
}
