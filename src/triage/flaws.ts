import { type Catalogue, isRejected, type KnownAdvisory } from "./catalogue.ts";
import { isCve } from "./ids.ts";
import { eachPaced } from "./pace.ts";
import { pairCounter } from "./pair-counter.ts";
import { type Named, type NamedPackage, packageKey } from "./tally.ts";

/** One vulnerability, under whatever ids the input named it. */
export interface Flaw {
  /** Its CVE, if it has one. */
  id: string;
  namedAs: Set<string>;
  assets: Set<string>;
  packages: Map<string, NamedPackage>;
  /** The first advisory by which it was named. */
  advisory?: KnownAdvisory;
}

/** Joins the ids that are one vulnerability. A notice that fixes several CVEs adds its assets to each of them. */
export async function flawsOf(named: readonly Named[], catalogue: Catalogue, signal: AbortSignal): Promise<Flaw[]> {
  const flaws = new Map<string, Flaw>();
  const countPairs = pairCounter();
  await eachPaced(named, signal, ({ id, aliases, assets, packages }) => {
    const advisory = isCve(id) ? undefined : catalogue.advisory(id);
    const keys = advisory && !advisory.withdrawn ? keysOf(advisory, catalogue) : [id];
    countPairs(keys.length, assets);
    for (const key of keys) {
      const flaw: Flaw = flaws.get(key) ?? {
        id: isCve(key) ? key : id,
        namedAs: new Set(),
        assets: new Set(),
        packages: new Map(),
      };
      flaws.set(key, flaw);
      flaw.advisory ??= advisory;
      for (const name of [id, ...aliases]) flaw.namedAs.add(name);
      for (const asset of assets) flaw.assets.add(asset);
      for (const found of packages) flaw.packages.set(packageKey(found), found);
    }
  });
  return [...flaws.values()];
}

function keysOf({ id, aliases, cves }: KnownAdvisory, catalogue: Catalogue): string[] {
  const standing = cves.map((cve) => cve.id).filter((cve) => !isRejected(catalogue.cve(cve).record));
  // Advisories that are aliases of each other have the same ids between them, and so the same first one.
  return standing.length > 0
    ? standing
    : [id, ...aliases]
        .filter((name) => !isCve(name))
        .sort()
        .slice(0, 1);
}
