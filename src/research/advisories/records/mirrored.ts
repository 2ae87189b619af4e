import type { Sqlite } from "../../../store/sqlite.ts";
import { readRecord, recordNumbers, type StoredCopy } from "./stored.ts";
import type { WholeRecord } from "./whole-record.ts";

/** The mirror's records that have any of these ids as their own or as an alias, or that fix one of these CVEs. */
export function mirroredRecords(db: Sqlite, ids: readonly string[]): WholeRecord[] {
  const copies = new Map<string, StoredCopy[]>();
  for (const number of new Set(ids.flatMap((id) => recordNumbers(db, id)))) {
    const copy = readRecord(db, number);
    if (copy) copies.set(copy.details.id, [...(copies.get(copy.details.id) ?? []), copy]);
  }
  return Array.from(copies.values(), joinCopies);
}

/**
 * A record of several ecosystems is in the export of each, and those may be of different days. Each ecosystem's
 * packages come from its own copy, as they do for a question about a package, and the rest from the newest.
 */
function joinCopies(copies: StoredCopy[]): WholeRecord {
  const newest = copies[0] as StoredCopy;
  if (copies.length === 1) return newest;
  const copyFor = (ecosystem: string): StoredCopy => copies.find((copy) => copy.ecosystem === ecosystem) ?? newest;
  return {
    ...newest,
    packages: copies.flatMap((copy) => copy.packages.filter(({ ecosystem }) => copyFor(ecosystem) === copy)),
    text: () => copies.map((copy) => copy.text()).find((text) => text !== null) ?? null,
  };
}
