import { packageKey, parseEcosystem } from "../versions/ecosystems.ts";

/**
 * One vulnerability in one package, such as "PyPI/django#GHSA-2gwj-7jmv-h26r". It holds no version, file or release
 * of a distribution, so that a decision can hang on it across scans and upgrades.
 */
export type FindingKey = `${string}/${string}#${string}`;

interface PackageName {
  ecosystem: string;
  name: string;
}

export function findingKey({ ecosystem: written, name }: PackageName, id: string): FindingKey {
  const { ecosystem } = parseEcosystem(written);
  return `${ecosystem.name}/${packageKey(ecosystem, name)}#${id}`;
}

/**
 * Whether a key names this advisory in this package. Any alias will do, in any case: when a record joins the group,
 * another id may come to lead it, and a key made before then must still find its finding.
 */
export function isKeyOf(key: FindingKey, named: PackageName, advisory: { id: string; aliases: string[] }): boolean {
  const start = findingKey(named, "");
  const id = key.slice(start.length).toUpperCase();
  return key.startsWith(start) && [advisory.id, ...advisory.aliases].some((alias) => alias.toUpperCase() === id);
}
