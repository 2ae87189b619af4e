import type { AffectedPackage } from "../research/advisories/schema.ts";
import { mainAndOtherRows } from "../research/cve/main-products.ts";
import { withSoundFixes } from "../research/cve/record/fixes.ts";
import type { Cve } from "../research/cve/schema.ts";
import { groupByProduct } from "../research/cve/wording.ts";
import type { Fix } from "./schema.ts";
import type { NamedPackage } from "./tally.ts";

/** A record may list hundreds. `vigia cve` shows them all. */
const MAX_PRODUCTS = 4;

/** For the packages that the input named: the scanner's fix, which knows the system, or else OSV's for that name. */
export function fixesForInput(named: readonly NamedPackage[], listed: readonly AffectedPackage[]): Fix[] {
  return named.flatMap(({ name, version, fixed }): Fix[] => {
    const own: Fix = { product: name, ecosystem: null, installed: version, fixed, source: "input" };
    if (fixed.length > 0) return [own];
    // Which distribution's build is installed is not known, and another's fix would mislead.
    const same = listed.filter((one) => !isDistribution(one) && isSameName(one.name, name));
    const fixes = packageFixes(same).map((fix) => ({ ...fix, installed: version }));
    return fixes.length > 0 ? fixes : [own];
  });
}

/** Grype names a Maven package without its group. */
function isSameName(listed: string, named: string): boolean {
  const key = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");
  return key(listed) === key(named) || key(listed).endsWith(`:${key(named)}`);
}

export function isDistribution({ ecosystem }: AffectedPackage): boolean {
  return ecosystem.includes(":");
}

export function packageFixes(packages: readonly AffectedPackage[]): Fix[] {
  // Alpine writes "fixed in 0" for a package that never had the flaw.
  return packages
    .filter(({ fixed }) => fixed.some((version) => version !== "0"))
    .slice(0, MAX_PRODUCTS)
    .map(({ name, ecosystem, fixed }) => ({ product: name, ecosystem, installed: null, fixed, source: "osv" }));
}

/** Those of the record's main products. */
export function productFixes(cve: Cve): Fix[] {
  if (cve.affected.every(({ fixed }) => fixed === null)) return [];
  const fixes = groupByProduct(withSoundFixes(mainAndOtherRows(cve).main)).flatMap(({ name, isFromIssuer, ranges }) =>
    Array.from(new Set(ranges.map(({ condition }) => condition)), (condition): Fix => {
      const versions = ranges.flatMap((range) => (range.condition === condition ? (range.fixed ?? []) : []));
      const product = name.replace(/^(\S+) \1$/, "$1");
      return {
        product: condition ? `${product} (${condition})` : product,
        ecosystem: null,
        installed: null,
        fixed: [...new Set(versions)],
        source: isFromIssuer ? "cna" : "nvd",
      };
    }),
  );
  const named = fixes.filter(({ fixed }) => fixed.length > 0);
  // NVD and the issuer mostly say the same, in other words.
  const fromNvd = named.filter(({ source }) => source === "nvd");
  return (fromNvd.length > 0 ? fromNvd : named).slice(0, MAX_PRODUCTS);
}
