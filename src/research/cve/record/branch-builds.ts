import type { Affected, Bounds } from "../schema.ts";

/** "14.1", or "13.1-FIPS" with its edition. */
const BRANCH = /^(\d+\.\d+)(?:[- ]([a-z]{3,})(?: and [a-z]+)?)?$/i;
const BUILD = /^\d+\.\d+$/;
/** "HF3" or "Patch 5", which can only be an update of the start. */
const BARE_UPDATE = /^(?:hf|hotfix|patch|update|sp|cu|su|fp|take|build) ?\d+$/i;
/** A stored row has no `versionType`, so the issuer that always writes its ranges this way is known by name. */
const COUNTS_BUILDS = /netscaler|citrix.*(?:adc|gateway)/i;

/** Whether "from 14.1 to 73.32" can mean branch 14.1 up to build 73.32. */
export function mayBeBranchAndBuild(start: string, end: string): boolean {
  return BRANCH.test(start) && BUILD.test(end) && Number.parseInt(start, 10) !== Number.parseInt(end, 10);
}

/** "14.1-73.32", as the product itself writes that build. */
export function buildOf(branch: string, build: string): string {
  return `${branch.replace(BRANCH, "$1")}-${build}`;
}

/** The row with a whole version for its end, if its start is a branch and its end only a build or update of that. */
export function buildsOfBranch(row: Affected): (Affected & { bounds: Bounds }) | undefined {
  const { at_least: start, below, at_most } = row.bounds ?? {};
  const end = below ?? at_most;
  if (start === undefined || end === undefined) return undefined;
  const [, branch = start, edition] = BRANCH.exec(start) ?? [];
  const isBuild = BUILD.test(end) && branch !== end && COUNTS_BUILDS.test(`${row.vendor} ${row.product}`);
  const isPartial = (isBuild && mayBeBranchAndBuild(start, end)) || (BARE_UPDATE.test(end) && /^[\d.]+$/.test(start));
  const isEdition = edition !== undefined && /^(fips|ndcpp)$/i.test(edition);
  if (!isPartial && !isEdition) return undefined;
  const whole = isPartial ? buildOf(start, end.replace(" ", "")) : end;
  const condition = [isEdition && `for ${edition.toLowerCase()}`, row.condition].filter(Boolean).join("; ");
  return {
    ...row,
    bounds: { at_least: branch, [below === undefined ? "at_most" : "below"]: whole },
    ...(condition && { condition }),
  };
}
