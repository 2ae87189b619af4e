import type { EcosystemRelease } from "../../versions/ecosystems.ts";
import { flavourOf, withoutFlavour } from "../../versions/flavour.ts";
import type { Branch, Listing } from "./listing.ts";
import { allSpans } from "./match.ts";
import { forUbuntuBuild } from "./ubuntu-pro.ts";

interface Build {
  name: string;
  version: string | null;
  lacksEpoch?: boolean;
}

/** A package's listings as they hold for one build of it. */
export function listingsForBuild(
  listings: Listing[],
  { ecosystem, release }: EcosystemRelease,
  { name, version }: Build,
): Listing[] {
  if (ecosystem.name === "Ubuntu") return forUbuntuBuild(listings, { name, version, release });
  if (ecosystem.name !== "Maven" || version === null || !flavourOf(version)) return listings;
  return listings.map((listing) => ({ ...listing, branches: listing.branches.map((one) => withTwin(one, version)) }));
}

/** Maven sorts 31.1-jre above 31.1-android, which would put it outside a range whose last release is that very one. */
function withTwin(branch: Branch, version: string): Branch {
  const edges = branch.intervals.flatMap(({ introduced, last_affected }) => [introduced, last_affected]);
  const hasTwin = edges.some((edge) => edge && edge !== version && withoutFlavour(edge) === withoutFlavour(version));
  const isFix = branch.intervals.some(({ fixed }) => fixed && withoutFlavour(fixed) === withoutFlavour(version));
  return hasTwin && !isFix ? { ...branch, versions: [...branch.versions, version] } : branch;
}

/** A source package keeps its epoch through a release, so one that was not given is that of its fixes. */
export function versionToCompare({ version, lacksEpoch }: Build, listings: readonly Listing[]): string | null {
  if (!lacksEpoch || version === null) return version;
  const fixes = allSpans(listings.flatMap(({ branches }) => branches)).flatMap(({ interval }) => interval?.fixed ?? []);
  const [epoch, ...others] = new Set(fixes.map((fix) => /^\d+:/.exec(fix)?.[0]));
  return epoch && others.length === 0 ? epoch + version : version;
}
