import { isKevOnly } from "./kev-only.ts";
import type { Cve } from "./schema.ts";
import type { ProductGroup } from "./wording.ts";

/** How the parts of a whole record are worded, alike for a model and for a terminal. */

export function describeDates(cve: Cve): string {
  return isKevOnly(cve)
    ? "dates unknown"
    : `published ${cve.published.slice(0, 10)}, modified ${cve.modified.slice(0, 10)}`;
}

export function describeNoProducts(cve: Cve): string {
  return cve.kev && isKevOnly(cve)
    ? `KEV names ${cve.kev.vendor} ${cve.kev.product}. Its versions are unknown, so none is known to be safe.`
    : "No products or versions are given, so none is known to be safe.";
}

/** Each package with its ranges, in the shape of a product. */
export function groupByPackage({ packages = [] }: Cve): ProductGroup[] {
  const groups = new Map<string, ProductGroup>();
  for (const { ecosystem, name: bare, range, fixed } of packages) {
    const name = `${ecosystem} ${bare}`;
    const group = groups.get(name) ?? { name, isFromIssuer: false, ranges: [] };
    groups.set(name, group);
    group.ranges.push({ range, fixed });
  }
  return [...groups.values()];
}
