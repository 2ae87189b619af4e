import type { RegistryPackage, RegistryPackages } from "../../../core/registry-packages.ts";
import { keyOf } from "../id.ts";
import { type ProductName, productsOf } from "../mirror/products.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { nameKey } from "../names.ts";
import { compare } from "../record/bounds.ts";
import { wordsOfName } from "./held-names.ts";
import type { ProductRecord } from "./records.ts";
import { productStem } from "./spellings.ts";

/** A package that a product is also published as. */
export interface ProductPackage {
  ecosystem: string;
  name: string;
  /** The ids of its advisories that hold a version. */
  holding(version: string): string[];
}

/** The newest records tell as much as all of a kernel's would. */
const MAX_RECORDS_COMPARED = 300;

export function packagesOfProduct(
  view: MirrorView,
  registries: RegistryPackages,
  main: ProductName,
  records: readonly ProductRecord[],
): ProductPackage[] {
  const spellings = packageSpellings(wordsOfName(main));
  const isGo = main.vendor === "golang" && main.product === "go";
  const namesakes = [
    ...registries.named(isGo ? ["stdlib", "toolchain"] : spellings),
    ...registries.endingIn(spellings).filter(({ name }) => isOfVendor(name, main)),
  ];
  const own = new Set(records.map(({ id }) => id));
  const sure = [
    ...namesakes.filter((found) => found.cves().some((id) => own.has(id))),
    ...numberedAlike(registries, records),
  ];
  const likely = namesakes.filter((found) => isGo || !isAnotherProduct(view, found, main));

  const packages = new Map<string, ProductPackage>();
  for (const found of [...sure, ...likely]) {
    const { ecosystem, name } = found;
    const holding = (version: string): string[] =>
      found.holding(version).flatMap((held) => (sure.includes(found) || isTelling(held, name, version) ? held.id : []));
    if (!packages.has(`${ecosystem} ${name}`)) packages.set(`${ecosystem} ${name}`, { ecosystem, name, holding });
  }
  return [...packages.values()];
}

/** Whether an advisory of a package that shares only its name with the product says anything of this version. */
function isTelling({ hasEnd, fixed }: { hasEnd: boolean; fixed: string[] }, name: string, version: string): boolean {
  // "All versions" of what may be another thing would put every version of this one in doubt, for good.
  if (!/[:/]/.test(name) || fixed.length === 0) return hasEnd;
  // A maker's client is named after its product, and counts apart: `org.postgresql:postgresql` is at 42.
  return fixed.some((fix) => Number.parseInt(fix, 10) <= Number.parseInt(version, 10) + 1);
}

export function packageSpellings(words: readonly string[]): string[] {
  return [...new Set(["-", "_", ".", ""].map((separator) => words.join(separator)))];
}

/** A package that only bundles the product shares its CVEs too, but not the versions that fix them. */
function numberedAlike(registries: RegistryPackages, records: readonly ProductRecord[]): RegistryPackage[] {
  const newest = records.toSorted((a, b) => b.key - a.key).slice(0, MAX_RECORDS_COMPARED);
  const rowsOf = new Map(newest.map(({ id, rows }) => [id, rows]));
  return registries.under([...rowsOf.keys()]).flatMap(({ cve, ends, found }) => {
    const own = (rowsOf.get(cve) ?? []).flatMap(({ bounds }) => bounds?.below ?? bounds?.at_most ?? []);
    return own.some((end) => ends.some((other) => compare(end, other) === 0)) ? found : [];
  });
}

/** True of `org.apache.tomcat:tomcat` and `code.gitea.io/gitea`, but not of a stranger's `github.com/acme/tomcat`. */
function isOfVendor(name: string, { vendor, product }: ProductName): boolean {
  return name
    .split(/[.:/]/)
    .slice(0, -1)
    .some((part) => [vendor, product].includes(nameKey(part)));
}

/** PyPI's `redis` is a client of Redis, and its CVEs are filed under `redis-py`. */
function isAnotherProduct(view: MirrorView, found: RegistryPackage, { product }: ProductName): boolean {
  const filed = found.cves().flatMap((id) => productsOf(view.record(keyOf(id))?.facts.affected ?? []));
  const alike = filed.filter((name) => name.product.includes(product));
  return alike.length > 0 && !alike.some((name) => productStem(name.product) === productStem(product));
}
