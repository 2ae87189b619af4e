import type { RegistryPackage, RegistryPackages } from "../../core/registry-packages.ts";
import { ECOSYSTEMS, type Ecosystem } from "../../versions/ecosystems.ts";
import { applicableTo } from "./applicable.ts";
import type { Listing } from "./listing.ts";
import { allSpans } from "./match.ts";
import type { OsvMirrorReader } from "./mirror.ts";
import { tidyVersion } from "./question.ts";

const REGISTRIES = ECOSYSTEMS.filter(({ release }) => !release);
const WITH_PATHS = REGISTRIES.filter(({ name }) => ["Maven", "Go", "Packagist"].includes(name));

export function registryPackages(mirror: OsvMirrorReader): RegistryPackages {
  const listed = (ecosystem: Ecosystem, names: readonly string[]): RegistryPackage[] =>
    names.flatMap((name) => {
      const listing = mirror.listings(ecosystem, name).find(isOfFlaw);
      return listing ? packageOf(mirror, ecosystem, listing.name) : [];
    });
  return {
    named: (names) => REGISTRIES.flatMap((ecosystem) => listed(ecosystem, names)),
    endingIn: (names) =>
      WITH_PATHS.flatMap((ecosystem) =>
        listed(
          ecosystem,
          names.flatMap((name) => mirror.packagesEndingIn(ecosystem, name)),
        ),
      ),
    under: (cves) =>
      mirror.listingsUnder(cves).flatMap(({ id, ecosystem: written, name, branches }) => {
        const ecosystem = REGISTRIES.find((each) => each.name === written);
        if (!ecosystem) return [];
        const ends = allSpans(branches).flatMap(({ interval }) => interval?.fixed ?? interval?.last_affected ?? []);
        return { cve: id, ends, found: packageOf(mirror, ecosystem, name) };
      }),
  };
}

function packageOf(mirror: OsvMirrorReader, ecosystem: Ecosystem, name: string): RegistryPackage {
  let read: Listing[] | undefined;
  const listings = (): Listing[] => (read ??= mirror.listings(ecosystem, name).filter(isOfFlaw));
  return {
    ecosystem: ecosystem.name,
    name,
    cves: () => [...new Set(listings().flatMap(({ details }) => details().cves))],
    holding: (version) =>
      applicableTo(listings(), ecosystem.ordering, tidyVersion(version, ecosystem)).affected.map(
        ({ id, aliases, ranges, fixed }) => ({
          id: [id, ...aliases].find((each) => each.startsWith("CVE-")) ?? id,
          fixed,
          hasEnd: ranges.some((range) => /<|^=/.test(range)),
        }),
      ),
  };
}

/** Malware takes the names of well-known products, and a notice that a package is unmaintained names no flaw. */
function isOfFlaw({ details }: Listing): boolean {
  const { malicious, informational } = details();
  return !malicious && !informational;
}
