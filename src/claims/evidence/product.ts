import { nameKey, productKey, vendorKey } from "../../research/cve/names.ts";
import { knownUnder } from "../../research/cve/product/known-products.ts";
import { fitOf } from "../../research/cve/record/fit.ts";
import { groupBy } from "../../research/cve/record/group-by.ts";
import { rangeOf } from "../../research/cve/record/range.ts";
import type { Affected, Bounds } from "../../research/cve/schema.ts";
import { findEcosystem } from "../../versions/ecosystems.ts";
import { compareVersions } from "../../versions/ordering.ts";
import { orderOf, readRelease } from "../../versions/product-release.ts";
import { spellingOf } from "../../versions/product-spellings.ts";

/** A product or a package, with the versions of it that one flaw affects. */
export interface Product {
  name: string;
  /** What a writer may call it, as `nameKey` gives it. The first is the most exact. */
  keys: string[];
  /** False of one that only ships the flawed code, as a distribution or an appliance does. */
  isMain: boolean;
  /** Of a distribution: "12" or "3.19". */
  release?: string;
  ranges: Bounds[];
  fixes: string[];
  /** A result about one version shows only the ranges that hold it. */
  hasAllRanges: boolean;
  /** By its own ordering. Undefined where the two have no order. */
  compare(a: string, b: string): number | undefined;
  /** Whether one of the ranges holds the version. Undefined where that cannot be told. */
  holds(version: string): boolean | undefined;
}

type Standing = Pick<Product, "isMain" | "hasAllRanges">;

export function productNamed(vendor: string, name: string): Product {
  const spelling = spellingOf(`${vendor}:${name}`);
  const key = productKey(name, vendorKey(vendor));
  const everyday = knownUnder(vendorKey(vendor), key)?.everyday ?? [];
  const bare = key.replace(/firmware$|(?<=.{5})server$/, "");
  return {
    name: name.replaceAll("_", " "),
    keys: [...new Set([key, nameKey(name), bare, ...everyday])].filter(Boolean),
    isMain: true,
    ranges: [],
    fixes: [],
    hasAllRanges: false,
    compare(a, b) {
      const [left, right] = [readRelease(a, spelling), readRelease(b, spelling)];
      return left && right && orderOf(left, right);
    },
    holds: () => undefined,
  };
}

export function productsOfRows(rows: readonly Affected[], standing: Standing): Product[] {
  return groupBy(rows, ({ vendor, product }) => `${vendor}:${product}`).map((group) => {
    const { vendor = "", product = "" } = group[0] ?? {};
    const spelling = spellingOf(`${vendor}:${product}`);
    const ranges = group.map((row) => rangeOf(row, spelling));
    return {
      ...productNamed(vendor, product),
      ...standing,
      ranges: group.flatMap(({ bounds }) => bounds ?? []),
      fixes: group.flatMap(({ fixed }) => fixed ?? []),
      holds(version) {
        const release = readRelease(version, spelling);
        const fits = release ? ranges.map((range) => fitOf(range, release)) : [];
        if (fits.includes("inside")) return true;
        return fits.includes("outside") && !fits.includes("unsure") ? false : undefined;
      },
    };
  });
}

export interface PackageRanges {
  ecosystem: string;
  name: string;
  /** As advisories word them: ">= 2.0, < 2.15.0". */
  ranges: readonly string[];
  fixed: readonly string[];
}

export function packageOf({ ecosystem, name, ranges: written, fixed }: PackageRanges, standing: Standing): Product {
  const ordering = findEcosystem(ecosystem)?.ecosystem.ordering;
  const compare: Product["compare"] = ordering
    ? (a, b) => compareVersions(ordering, a, b)
    : productNamed("", name).compare;
  const ranges = written.flatMap(boundsOf);
  const isCut = written.some((range) => range.endsWith(" more"));
  const lastPart = name
    .replace(/\/v\d+$/, "")
    .split(/[:/]/)
    .at(-1);
  return {
    name,
    keys: [...new Set([nameKey(lastPart ?? ""), nameKey(name)])].filter(Boolean),
    ...standing,
    release: /:v?([\d.]+)/.exec(ecosystem)?.[1],
    ranges,
    fixes: [...fixed],
    compare,
    holds(version) {
      const fits = ranges.map((bounds) => isWithin(bounds, (limit) => compare(version, limit)));
      if (fits.includes(true)) return true;
      return fits.length === 0 || fits.includes(undefined) || isCut ? undefined : false;
    },
  };
}

const SIDES = { ">=": "at_least", "<": "below", "<=": "at_most" } as const;

function boundsOf(written: string): Bounds[] {
  const range = written.replace(/^.*: /, "").replace(/ and \d+ more$/, "");
  if (range.startsWith("= ")) return range.split(/^= |, /).flatMap((exactly) => (exactly ? { exactly } : []));
  const sides = [...range.matchAll(/(>=|<=|<) ([^\s,]+)/g)];
  return [Object.fromEntries(sides.map(([, sign, version]) => [SIDES[sign as keyof typeof SIDES], version]))];
}

function isWithin(bounds: Bounds, orderTo: (limit: string) => number | undefined): boolean | undefined {
  const sides = (Object.entries(bounds) as [keyof Bounds, string][]).map(([side, limit]) => {
    const order = orderTo(limit);
    if (order === undefined) return undefined;
    return { at_least: order >= 0, above: order > 0, below: order < 0, at_most: order <= 0, exactly: order === 0 }[
      side
    ];
  });
  return sides.includes(false) ? false : sides.includes(undefined) ? undefined : true;
}

export function areOneProduct(a: Product, b: Product): boolean {
  return a.keys.some((key) => b.keys.includes(key));
}

export function isSameVersion(product: Product, a: string, b: string): boolean {
  return a === b.toLowerCase() || product.compare(a, b) === 0;
}
