import { ubuntuArchive } from "../../versions/releases.ts";
import type { Branch, Listing } from "./listing.ts";
import { allSpans } from "./match.ts";

interface Build {
  name: string;
  version: string | null;
  release: string | null;
}

/**
 * Canonical files one release's fixes under several archives. Pro's carries on the ordinary packages, so its records
 * hold for them too. FIPS and the like are separate builds, whose records hold only for a package that says it is one.
 */
export function forUbuntuBuild(listings: readonly Listing[], build: Build): Listing[] {
  return listings
    .map((listing) => {
      const seriesOf = ({ release = "" }: Branch): string | undefined => ubuntuArchive(release)?.series;
      const branches = [...new Set(listing.branches.map(seriesOf))].flatMap((series) =>
        chosenAmong(
          listing.branches.filter((branch) => seriesOf(branch) === series),
          build,
        ),
      );
      return { ...listing, branches };
    })
    .filter(({ branches }) => branches.length > 0);
}

function chosenAmong(branches: Branch[], { name, version, release }: Build): Branch[] {
  const marks = `${name} ${version} ${release}`.toLowerCase();
  const variantOf = (branch: Branch): string | undefined => ubuntuArchive(branch.release ?? "")?.variant;
  const special = branches.filter((branch) => marks.includes(variantOf(branch) ?? "\0"));
  if (special.length > 0) return special;
  const ordinary = branches.filter((branch) => variantOf(branch) === undefined);
  const pro = ordinary.filter(isPro);
  const free = ordinary.filter((branch) => !isPro(branch));
  if (version === null || pro.length === 0 || free.length === 0) return ordinary;
  // Where both archives have the package, a fix in either is a fix, and the build's own archive comes first.
  const [own, other] = /esm\d/.test(version) ? [pro, free] : [free, pro];
  return fixesIn(own).length > 0 || fixesIn(other).length === 0 ? own : other;
}

/** The fixes that only a subscriber can install. */
export function proFixes(listings: readonly Listing[]): Set<string> {
  const branches = listings.flatMap((listing) => listing.branches);
  const free = new Set(fixesIn(branches.filter((branch) => !isPro(branch))));
  return new Set(fixesIn(branches.filter(isPro)).filter((fix) => !free.has(fix)));
}

function isPro({ release = "" }: Branch): boolean {
  return ubuntuArchive(release)?.isPro ?? false;
}

function fixesIn(branches: readonly Branch[]): string[] {
  return allSpans(branches).flatMap(({ interval }) => interval?.fixed ?? []);
}
