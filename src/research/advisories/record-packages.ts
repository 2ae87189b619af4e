import { ECOSYSTEMS, type Ecosystem, packageKey } from "../../versions/ecosystems.ts";
import type { Ordering } from "../../versions/ordering.ts";
import type { OsvAffected, OsvRecord } from "./osv-record.ts";

/** For an ecosystem whose versions vigia cannot compare. Its ranges are shown as they are written. */
export const UNORDERED: Ordering = { parse: () => undefined, compare: () => 0 };

interface PackageEntries {
  ecosystem: Ecosystem;
  name: string;
  entries: OsvAffected[];
}

/** A record repeats a package for each maintained line, and for each release of a distribution. */
export function byPackage({ affected }: OsvRecord): PackageEntries[] {
  const groups = new Map<string, PackageEntries>();
  for (const entry of affected) {
    if (!entry.package?.name) continue;
    const ecosystem = ecosystemOf(entry);
    const key = `${ecosystem.name} ${packageKey(ecosystem, entry.package.name)}`;
    const group = groups.get(key) ?? { ecosystem, name: entry.package.name, entries: [] };
    group.entries.push(entry);
    groups.set(key, group);
  }
  return [...groups.values()];
}

export function ecosystemOf(entry: OsvAffected): Ecosystem {
  const written = entry.package?.ecosystem ?? "";
  const [family] = written.split(":");
  return ECOSYSTEMS.find(({ name }) => name === family) ?? { name: written, nicknames: [], ordering: UNORDERED };
}

export function releaseOf(entry: OsvAffected, { name, release }: Ecosystem): string | undefined {
  return (release && entry.package?.ecosystem.slice(name.length + 1)) || undefined;
}

/** The vulnerable functions of an entry, each with its import path, or the path alone where all of it is meant. */
export function symbolsOf({ ecosystem_specific: specific }: OsvAffected): string[] {
  const { affected_functions = [], affects, symbols = [], imports = [] } = specific ?? {};
  const imported = imports.flatMap(({ path, modules = [], symbols: names = [], attribute }) => {
    const members = attribute ? [attribute] : names;
    return (path ? [path] : modules).flatMap((owner) =>
      members.length > 0 ? members.map((member) => `${owner}.${member}`) : owner,
    );
  });
  return [...affected_functions, ...(affects?.functions ?? []), ...symbols, ...imported];
}
