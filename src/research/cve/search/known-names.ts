/** A product as the mirror keys it: see names.ts. */
export type NameKeys = [vendor: string, product: string];

/**
 * Widely used products that NVD, their issuer and KEV name differently, NVD's name first. The mirror learns such pairs
 * from records that give both, but a record that NVD has not enriched has only the issuer's.
 */
const SAME_PRODUCTS = [
  "linux:kernel linux:linux",
  "apache:httpserver apache:httpd apache:apache",
  "apache:log4j apache:log4j2 apache:log4jcore",
  "f5:nginx f5:nginxopensource",
  "nodejs:nodejs nodejs:node",
  "python:python python:cpython",
  "vmware:springframework spring:framework pivotalsoftware:springframework",
].map((line) => line.split(" ").map((name) => name.split(":") as NameKeys));

/** NVD's `windows_11_23h2` is Microsoft's "Windows 11 Version 23H2". */
const WINDOWS_RELEASE = /^(windows1[01])(?:version)?(\d\d(?:h\d|\d\d))$/;

/** All the names of such a product, or none. */
export function knownNames([vendor, product]: NameKeys): NameKeys[] {
  const [, family, release] = (vendor === "microsoft" && WINDOWS_RELEASE.exec(product)) || [];
  if (family) return [`${family}${release}`, `${family}version${release}`].map((name) => [vendor, name]);
  return SAME_PRODUCTS.find((names) => names.some((name) => name[0] === vendor && name[1] === product)) ?? [];
}

/** The issuer's "Linux Linux" is the kernel, and no part of `debian:debian_linux`. */
export function isKnownByOtherNames(name: NameKeys): boolean {
  const [first] = knownNames(name);
  return first !== undefined && first[1] !== name[1];
}
