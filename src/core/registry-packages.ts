/** A package of a language's registry. A distribution numbers its packages in its own way, and so has none of these. */
export interface RegistryPackage {
  ecosystem: string;
  name: string;
  /** The CVEs of all its advisories. */
  cves(): string[];
  /** The advisories that hold a version, each by its CVE if it has one. */
  holding(version: string): { id: string; hasEnd: boolean; fixed: string[] }[];
}

/** The mirror's packages, as a question about a product looks for them. */
export interface RegistryPackages {
  /** Those whose whole name is one of these, in any case. */
  named(names: readonly string[]): RegistryPackage[];
  /** Those whose name is a path or has a group, and ends in one of these. */
  endingIn(names: readonly string[]): RegistryPackage[];
  /** Those that advisories of these CVEs name, with the versions at which the ranges end. */
  under(cves: readonly string[]): { cve: string; ends: string[]; found: RegistryPackage }[];
}
