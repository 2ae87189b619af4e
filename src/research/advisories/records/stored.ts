import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Sqlite } from "../../../store/sqlite.ts";
import { type Ecosystem, packageKey } from "../../../versions/ecosystems.ts";
import type { Details, Listing } from "../listing.ts";
import { lacksRevision } from "./id.ts";
import { namesOf, type RecordPackage, type WholeRecord } from "./whole-record.ts";

/** What a record has beyond its listings. What those hold is left out, so that nothing is stored twice. */
interface Remainder {
  details?: Details;
  withdrawn?: string;
  packages: (Omit<RecordPackage, "branches"> & Partial<RecordPackage>)[];
}

type StoredText = string | Uint8Array;

interface RecordRow {
  ecosystem: string;
  remainder: string | null;
}

/** Packing a shorter text saves little, and setting zlib up for each would be an eighth of a sync. */
const COMPRESS_ABOVE_CHARS = 1000;

/** A record's listings in one ecosystem, and the rest of it. */
export interface ReducedRecord {
  ecosystem: Ecosystem;
  listings: Listing[];
  whole: WholeRecord;
}

export function storeRecord(db: Sqlite, number: number, { ecosystem, listings, whole: record }: ReducedRecord): void {
  const listed = listings.map((listing) => ({ ...listing, details: listing.details() }));
  for (const { name, branches, details } of listed) {
    db.run(
      "INSERT INTO listings (record, ecosystem, package, name, branches, details) VALUES (?, ?, ?, ?, ?, ?)",
      number,
      ecosystem.name,
      packageKey(ecosystem, name),
      name,
      JSON.stringify(branches),
      JSON.stringify(details),
    );
  }
  const details = listed[0]?.details ?? record.details;
  const isListed = (one: RecordPackage): boolean => listed.length > 0 && one.ecosystem === ecosystem.name;
  const remainder: Remainder = {
    details: listed.length > 0 ? undefined : details,
    withdrawn: record.withdrawn ?? undefined,
    packages: record.packages.flatMap((one) => {
      if (!isListed(one)) return one;
      return one.symbols?.length ? { ecosystem: one.ecosystem, name: one.name, symbols: one.symbols } : [];
    }),
  };
  db.run(
    "INSERT INTO remainders (record, remainder, text) VALUES (?, ?, ?)",
    number,
    JSON.stringify(remainder),
    packed(record.text() ?? ""),
  );
  for (const id of [...namesOf(details), ...details.cves]) {
    db.run("INSERT OR IGNORE INTO ids (id, record) VALUES (?, ?)", id, number);
  }
}

/** As a string, a text would be read back cut at its first NUL. */
function packed(text: string): StoredText {
  return text.length > COMPRESS_ABOVE_CHARS || text.includes("\0") ? deflateRawSync(text) : text;
}

export function forgetRecord(db: Sqlite, number: number): void {
  for (const table of ["listings", "remainders", "ids"]) db.run(`DELETE FROM ${table} WHERE record = ?`, number);
}

/** The numbers of the records that have this id or alias, in any case, or that fix this CVE. The newest is first. */
export function recordNumbers(db: Sqlite, id: string): number[] {
  const select = "SELECT DISTINCT record FROM ids JOIN records ON number = record WHERE";
  const order = "ORDER BY modified_ms DESC, record";
  const rows = lacksRevision(id)
    ? // The full stop is the character after the hyphen.
      db.all<{ record: number }>(`${select} ids.id = ?1 OR (ids.id > ?1 || '-' AND ids.id < ?1 || '.') ${order}`, id)
    : db.all<{ record: number }>(`${select} ids.id = ? ${order}`, id);
  return rows.map(({ record }) => record);
}

/** A record as the export of one ecosystem has it. */
export interface StoredCopy extends WholeRecord {
  ecosystem: string;
}

/** Undefined where nothing of it is kept: it is broken, or was withdrawn before withdrawn records were kept. */
export function readRecord(db: Sqlite, number: number): StoredCopy | undefined {
  const row = db.get<RecordRow>(
    "SELECT ecosystem, remainder FROM records LEFT JOIN remainders ON record = number WHERE number = ?",
    number,
  );
  if (!row) return undefined;
  const remainder: Remainder = row.remainder === null ? { packages: [] } : JSON.parse(row.remainder);
  const listings = db
    .all<{ name: string; branches: string; details: string }>(
      "SELECT name, branches, details FROM listings WHERE record = ? ORDER BY rowid",
      number,
    )
    .map(({ name, branches, details }) => ({
      name,
      branches: JSON.parse(branches) as RecordPackage["branches"],
      details: JSON.parse(details) as Details,
    }));
  const details = listings[0]?.details ?? remainder.details;
  if (!details) return undefined;
  const listed = listings.map(({ name, branches, details: { ratings } }): RecordPackage => {
    const { symbols } = remainder.packages.find((one) => !one.branches && one.name === name) ?? {};
    return { ecosystem: row.ecosystem, name, branches, ratings, symbols };
  });
  return {
    ecosystem: row.ecosystem,
    details,
    withdrawn: remainder.withdrawn ?? null,
    packages: [...listed, ...remainder.packages.filter((one): one is RecordPackage => one.branches !== undefined)],
    text() {
      const { text = null } =
        db.get<{ text: StoredText }>("SELECT text FROM remainders WHERE record = ?", number) ?? {};
      return text instanceof Uint8Array ? inflateRawSync(text).toString() : text;
    },
  };
}
