import type { Audit } from "../src/audit/schema.ts";
import type { Inventory } from "../src/inventory/inventory.ts";
import { packageKey, parseEcosystem } from "../src/versions/ecosystems.ts";
import type { PackageVersion } from "./osv-sample.ts";
import type { ScannedPackage } from "./osv-scanner.ts";

/** Where the two programs disagree about one lockfile: a package that only one has, or its advisories. */
export function lockfileDifferences(inventory: Inventory, audit: Audit, scanned: readonly ScannedPackage[]): string[] {
  const ours = new Set(inventory.packages.map(keyOf));
  const theirs = new Map(scanned.map((one) => [keyOf(one.package), one.groups ?? []]));
  const findings = new Map(audit.findings.map((finding) => [keyOf(finding), finding.advisories]));
  const differences = [
    ...[...ours].filter((key) => !theirs.has(key)).map((key) => `only vigia: ${key}`),
    ...[...theirs.keys()].filter((key) => !ours.has(key)).map((key) => `only osv-scanner: ${key}`),
  ];
  for (const [key, groups] of theirs) {
    const advisories = findings.get(key) ?? [];
    const isSame =
      groups.length === advisories.length && advisories.every(({ id }) => groups.some(({ ids }) => ids.includes(id)));
    if (ours.has(key) && !isSame) differences.push(`other advisories: ${key}`);
  }
  return differences.sort();
}

function keyOf({ ecosystem, name, version }: PackageVersion): string {
  const normalised = ecosystem ? packageKey(parseEcosystem(ecosystem).ecosystem, name) : name;
  return `${normalised}@${version.replace(/^v/, "")}`;
}
