import { DAY_MS } from "../../core/limits.ts";
import { loadedSource, type Source } from "../../core/source.ts";
import { mirrorReader } from "../../store/sqlite.ts";
import { type Ecosystem, packageKey } from "../../versions/ecosystems.ts";
import { messages as mirrorMessages } from "./descriptor-messages.ts";
import type { Listing } from "./listing.ts";
import { messages } from "./messages.ts";
import { mirroredRecords } from "./records/mirrored.ts";
import type { WholeRecord } from "./records/whole-record.ts";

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
  // Advisories by id. What the listings hold is indexed at once, and the next sync fills in the remainders.
  `CREATE TABLE ids (id TEXT NOT NULL COLLATE NOCASE, record INTEGER NOT NULL, PRIMARY KEY (id, record)) WITHOUT ROWID;
   CREATE TABLE remainders (record INTEGER PRIMARY KEY, remainder TEXT NOT NULL, text BLOB NOT NULL);
   INSERT OR IGNORE INTO ids
     WITH firsts AS (SELECT record, details FROM listings WHERE rowid IN (SELECT min(rowid) FROM listings GROUP BY record))
     SELECT id, number FROM records
     UNION ALL SELECT value, record FROM firsts, json_each(details, '$.aliases')
     UNION ALL SELECT value, record FROM firsts, json_each(details, '$.cves');
   CREATE INDEX ids_by_record ON ids (record);`,
  // The records that an export no longer had.
  `CREATE TABLE dropped (
     ecosystem TEXT NOT NULL, id TEXT NOT NULL, modified_ms INTEGER NOT NULL, PRIMARY KEY (ecosystem, id)
   ) WITHOUT ROWID;`,
];

/** How long an ecosystem may go without a new or changed record before its data counts as old. */
const QUIET_MS = 30 * DAY_MS;
/** These have a few dozen records each, and months pass between them. */
const SMALL_ECOSYSTEMS = ["Hex", "Pub", "SwiftURL", "GitHub Actions"];
const SMALL_QUIET_MS = 365 * DAY_MS;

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
  /** Every package that an advisory names, as `packageKey` writes it. */
  packageNames(ecosystem: Ecosystem): string[];
  /** Those of them whose last part, after a colon or a slash, is this one. */
  packagesEndingIn(ecosystem: Ecosystem, part: string): string[];
  /** What the records of these CVEs say of each package. */
  listingsUnder(cves: readonly string[]): (Pick<Listing, "name" | "branches"> & { id: string; ecosystem: string })[];
  /** The records that have any of these ids as their own or as an alias, or that fix one of these CVEs. */
  records(ids: readonly string[]): WholeRecord[];
  /** Whether a record has this id, even one that `records` has nothing to give for. */
  hasRecord(id: string): boolean;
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
    const source = loadedSource("osv", fetched_at, staleAfterMs, {
      data: { asOf: as_of, quietMs: SMALL_ECOSYSTEMS.includes(name) ? SMALL_QUIET_MS : QUIET_MS },
      outOfDate: mirrorMessages.out_of_date(),
      caveat: broken > 0 ? messages.records_broken({ ecosystem: name, count: broken }) : undefined,
    });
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

    packageNames: ({ name }) =>
      all<{ package: string }>("SELECT DISTINCT package FROM listings WHERE ecosystem = ?", name).map(
        (row) => row.package,
      ),

    packagesEndingIn: ({ name }, part) =>
      all<{ package: string }>(
        `SELECT DISTINCT package FROM listings
         WHERE ecosystem = ?1 AND substr(package, -1 - length(?2)) COLLATE NOCASE IN (':' || ?2, '/' || ?2)`,
        name,
        part,
      ).map((row) => row.package),

    listingsUnder: (cves) =>
      all<{ id: string; ecosystem: string; name: string; branches: string }>(
        `SELECT value AS id, ecosystem, name, branches
         FROM json_each(?) CROSS JOIN ids ON ids.id = value CROSS JOIN listings USING (record)
         WHERE ecosystem IN (SELECT name FROM ecosystems WHERE releases = '[]')`,
        JSON.stringify(cves),
      ).map((row) => ({ ...row, branches: JSON.parse(row.branches) })),

    records(ids) {
      const db = reader.get();
      return db ? mirroredRecords(db, ids) : [];
    },

    hasRecord: (id) =>
      all("SELECT 1 FROM records WHERE ecosystem IN (SELECT name FROM ecosystems) AND id = ? LIMIT 1", id).length > 0,

    close: reader.close,
  };
}
