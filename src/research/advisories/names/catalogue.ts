import { type Ecosystem, packageKey } from "../../../versions/ecosystems.ts";
import type { FoundListings } from "../database.ts";
import type { Listing } from "../listing.ts";
import { matcherFor } from "../match.ts";
import type { OsvMirrorReader } from "../mirror.ts";
import type { Catalogue } from "./reading.ts";

export function catalogueOf(ecosystem: Ecosystem, found: FoundListings, mirror: OsvMirrorReader): Catalogue {
  const listings = (name: string): Listing[] => exactlyNamed(found.listings(name), ecosystem, name);
  return {
    ecosystem,
    listings,
    isListed: (name) => exactlyNamed(found.inAnyRelease(name), ecosystem, name).length > 0,
    affects: (name, version) => mayHold(listings(name), ecosystem, version),
    search: found.isMirrored ? searchIn(mirror, ecosystem) : undefined,
  };
}

/** Leaves out the packages that differ in case, where the ecosystem tells those apart. */
export function exactlyNamed(listings: Listing[], ecosystem: Ecosystem, name: string): Listing[] {
  const key = packageKey(ecosystem, name);
  return listings.filter((listing) => packageKey(ecosystem, listing.name) === key);
}

export function mayHold(listings: readonly Listing[], { ordering }: Ecosystem, version: string | null): boolean {
  if (version === null || listings.length === 0) return listings.length > 0;
  const { judge } = matcherFor(ordering, version);
  return listings.some(({ branches }) => judge(branches).status !== "clear");
}

/** The names are read once, and only when one is in doubt. */
function searchIn(mirror: OsvMirrorReader, ecosystem: Ecosystem): NonNullable<Catalogue["search"]> {
  let all: string[] | undefined;
  let byEnding: Map<string, string[]> | undefined;
  const names = (): string[] => (all ??= mirror.packageNames(ecosystem));
  const symbols = new Map<string, string[]>();
  return {
    names,
    endingIn(part) {
      byEnding ??= groupByEnding(names());
      return byEnding.get(part.toLowerCase()) ?? [];
    },
    symbols(name) {
      const known = symbols.get(name) ?? symbolsIn(mirror, ecosystem, name);
      symbols.set(name, known);
      return known;
    },
  };
}

function groupByEnding(names: readonly string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const name of names) {
    const ending = name.replace(/^.*[:/]/, "").toLowerCase();
    groups.set(ending, [...(groups.get(ending) ?? []), name]);
  }
  return groups;
}

function symbolsIn(mirror: OsvMirrorReader, ecosystem: Ecosystem, name: string): string[] {
  const key = packageKey(ecosystem, name);
  return mirror
    .records(mirror.listings(ecosystem, name).map(({ details }) => details().id))
    .flatMap(({ packages }) => packages.filter((one) => packageKey(ecosystem, one.name) === key))
    .flatMap(({ symbols = [] }) => symbols);
}
