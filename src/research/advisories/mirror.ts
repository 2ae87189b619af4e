import { worded } from "../../core/message.ts";
import { loadedSource, type Source } from "../../core/source.ts";
import { mirrorReader } from "../../store/sqlite.ts";
import { type Ecosystem, packageKey } from "../../versions/ecosystems.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";

/**
 * The mirror's format. Listings hold ranges that are already sorted, so a change to an ordering or to `toListings`
 * needs a step here that empties the tables.
 */
export const MIRROR_STEPS = [
  `CREATE TABLE ecosystems (
     name TEXT PRIMARY KEY, fetched_at TEXT NOT NULL, as_of TEXT,
     records INTEGER NOT NULL, broken INTEGER NOT NULL, releases TEXT NOT NULL
   ) WITHOUT ROWID;
   CREATE TABLE records (
     number INTEGER PRIMARY KEY, ecosystem TEXT NOT NULL, id TEXT NOT NULL,
     modified_ms INTEGER NOT NULL, crc INTEGER, broken INTEGER NOT NULL,
     UNIQUE (ecosystem, id)
   );
   CREATE TABLE listings (
     record INTEGER NOT NULL, ecosystem TEXT NOT NULL, package TEXT NOT NULL COLLATE NOCASE,
     name TEXT NOT NULL, branches TEXT NOT NULL, details TEXT NOT NULL
   );
   CREATE INDEX listings_by_package ON listings (ecosystem, package);
   CREATE INDEX listings_by_record ON listings (record);`,
];

export interface MirroredEcosystem {
  name: string;
  /** The releases of a distribution that any record names. */
  releases: string[];
  source: Source;
}

export interface OsvMirrorReader {
  ecosystems(): MirroredEcosystem[];
  ecosystem(name: string): MirroredEcosystem | undefined;
  /** Also gives packages whose names differ from this one in case alone. */
  listings(ecosystem: Ecosystem, name: string): Listing[];
  namesEndingIn(ecosystem: Ecosystem, suffix: string): string[];
  close(): void;
}

interface EcosystemRow {
  name: string;
  fetched_at: string;
  as_of: string | null;
  broken: number;
  releases: string;
}

export function openOsvMirrorReader(path: string, staleAfterMs: number): OsvMirrorReader {
  const reader = mirrorReader(path, MIRROR_STEPS);
  const all = <Row>(sql: string, ...values: string[]): Row[] => reader.get()?.all<Row>(sql, ...values) ?? [];

  function toEcosystem({ name, fetched_at, as_of, broken, releases }: EcosystemRow): MirroredEcosystem {
    const source = loadedSource("osv", fetched_at, staleAfterMs);
    if (as_of) source.as_of = as_of;
    if (broken > 0)
      Object.assign(source, worded("detail", messages.records_broken({ ecosystem: name, count: broken })));
    return { name, releases: JSON.parse(releases), source };
  }

  return {
    ecosystems: () => all<EcosystemRow>("SELECT * FROM ecosystems").map(toEcosystem),
    ecosystem: (name) => all<EcosystemRow>("SELECT * FROM ecosystems WHERE name = ?", name).map(toEcosystem)[0],

    listings: (ecosystem, name) =>
      all<{ name: string; branches: string; details: string }>(
        "SELECT name, branches, details FROM listings WHERE ecosystem = ? AND package = ?",
        ecosystem.name,
        packageKey(ecosystem, name),
      ).map((row) => ({ name: row.name, branches: JSON.parse(row.branches), details: () => JSON.parse(row.details) })),

    namesEndingIn: (ecosystem, suffix) =>
      all<{ package: string }>(
        "SELECT DISTINCT package FROM listings WHERE ecosystem = ?1 AND substr(package, -length(?2)) = ?2 LIMIT 5",
        ecosystem.name,
        suffix,
      ).map((row) => row.package),

    close: reader.close,
  };
}
