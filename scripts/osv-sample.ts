import { createHash } from "node:crypto";
import { join } from "node:path";
import { archivedRecords } from "../src/research/advisories/archive.ts";
import { type OsvRecord, parseOsvRecord } from "../src/research/advisories/osv-record.ts";

export interface PackageVersion {
  ecosystem: string;
  name: string;
  version: string;
}

export async function readRecords(osvFolder: string, ecosystem: string): Promise<OsvRecord[]> {
  const records: OsvRecord[] = [];
  for await (const { read } of archivedRecords(join(osvFolder, ecosystem, "all.zip"))) {
    records.push(parseOsvRecord(JSON.parse(Buffer.from(await read()).toString())));
  }
  return records;
}

/**
 * Versions that the records name, drawn the same way at each run: from each package in turn, the bounds of its ranges,
 * where mistakes would show, and a version from each list.
 */
export function drawVersions(records: readonly OsvRecord[], ecosystem: string, count: number): PackageVersion[] {
  const byPackage = new Map<string, Set<string>>();
  for (const { package: named, ranges, versions } of records.flatMap(({ affected }) => affected)) {
    if (named?.ecosystem.split(":")[0] !== ecosystem) continue;
    const key = `${named.ecosystem}\n${named.name}`;
    const known = byPackage.get(key) ?? new Set<string>();
    byPackage.set(key, known);
    const bounds = ranges.flatMap(({ type, events }) => (type === "GIT" ? [] : events.flatMap(Object.values)));
    const middle = versions.length >> 1;
    for (const version of [...bounds, ...versions.slice(middle, middle + 1)]) if (version !== "0") known.add(version);
  }
  const turns = [...byPackage].flatMap(([key, versions]) => {
    const [ecosystemRelease = "", name = ""] = key.split("\n");
    // Three at a turn, so that a small sample still has several versions of one package.
    return shuffled([...versions], String).map((version, at) => ({
      turn: Math.floor(at / 3),
      key,
      drawn: { ecosystem: ecosystemRelease, name, version },
    }));
  });
  // osv-scanner reads a name and version once, whatever the release of the distribution.
  const distinct = new Map(
    shuffled(turns, ({ key }) => key).map((one) => [`${one.drawn.name} ${one.drawn.version}`, one]),
  );
  return [...distinct.values()]
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ drawn }) => drawn);
}

export function shuffled<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, hash: createHash("sha256").update(keyOf(item)).digest().readUInt32BE() }))
    .sort((a, b) => a.hash - b.hash)
    .map(({ item }) => item);
}
