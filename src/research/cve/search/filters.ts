import type { SqlValue } from "../../../store/sqlite.ts";
import { productsOf } from "../mirror/products.ts";
import type { Exploitation } from "../mirror/reader.ts";
import { cweNumber, vendorKey } from "../names.ts";
import { vendorSpellings } from "../product/spellings.ts";
import type { CveFacts } from "../schema.ts";
import type { CveQuery } from "./query.ts";

/** A condition on the tables `listing`, `epss` and `kev`, and the values for its placeholders. */
export type Condition = readonly [sql: string, ...values: SqlValue[]];

const LIST = "(SELECT value FROM json_each(?))";

export const keyIn = (keys: readonly number[]): Condition => [`listing.key IN ${LIST}`, JSON.stringify(keys)];
export const keyNotIn = (keys: readonly number[]): Condition => [`listing.key NOT IN ${LIST}`, JSON.stringify(keys)];

/** The filters that were given, as "min_cvss=9". */
export function filtersOf({
  query: _,
  literal: _literal,
  sort: _sort,
  limit: _limit,
  offset: _offset,
  ...filters
}: CveQuery): string[] {
  return Object.entries(filters).flatMap(([name, value]) =>
    value === undefined || value === false ? [] : `${name}=${value}`,
  );
}

export function conditionsOf(query: CveQuery): Condition[] {
  const conditions: Condition[] = [];
  const when = (value: SqlValue | undefined, sql: string): void => {
    if (value !== undefined) conditions.push([sql, value]);
  };
  if (query.vendor !== undefined) {
    const vendors = JSON.stringify(vendorSpellings(query.vendor));
    // A new CVE often has no product yet, while its KEV entry names one.
    const keys = `SELECT key FROM product WHERE vendor IN ${LIST} UNION ALL SELECT key FROM kev WHERE vendor IN ${LIST}`;
    conditions.push([`listing.key IN (${keys})`, vendors, vendors]);
  }
  if (query.kev) conditions.push(["kev.key IS NOT NULL"]);
  if (query.ransomware) conditions.push(["kev.ransomware = 1"]);
  // An unscored CVE is NULL, which passes no minimum, not even 0.
  when(query.min_cvss, "listing.cvss >= ?");
  when(query.min_epss, "epss.score >= ?");
  when(query.cwe && cweNumber(query.cwe), "listing.key IN (SELECT key FROM weakness WHERE cwe = ?)");
  when(query.published_from, "listing.published >= ?");
  // A CVE that is known from KEV alone has no date, and so passes neither end.
  when(query.published_to && `${query.published_to}T24`, "listing.published BETWEEN '0' AND ?");
  when(query.kev_added_from, "kev.added >= ?");
  when(query.kev_added_to, "kev.added <= ?");
  return conditions;
}

/** The sources without which these filters would quietly match nothing. */
export function sourcesNeeded(query: CveQuery): ("epss" | "kev")[] {
  const usesKev =
    query.kev || query.ransomware || query.kev_added_from || query.kev_added_to || query.sort === "kev_added";
  const usesEpss = query.min_epss !== undefined || query.sort === "epss";
  return [...(usesKev ? (["kev"] as const) : []), ...(usesEpss ? (["epss"] as const) : [])];
}

/** The same filters, for records that came from NVD's API and so are not in the mirror's tables. */
export function passesFilters(query: CveQuery, facts: CveFacts, { epss, kev }: Exploitation): boolean {
  const isWithin = <T>(value: T | undefined, least: T | undefined, most?: T): boolean =>
    (least === undefined && most === undefined) ||
    (value !== undefined && value !== null && value >= (least ?? value) && value <= (most ?? value));
  const vendors = [...productsOf(facts.affected).map(({ vendor }) => vendor), vendorKey(kev?.vendor ?? "")];
  return (
    (query.vendor === undefined || vendorSpellings(query.vendor).some((vendor) => vendors.includes(vendor))) &&
    (!query.kev || kev !== null) &&
    (!query.ransomware || kev?.ransomware === "known") &&
    (query.cwe === undefined || facts.cwes.includes(`CWE-${cweNumber(query.cwe)}`)) &&
    isWithin(facts.cvss?.score, query.min_cvss) &&
    isWithin(epss?.score, query.min_epss) &&
    isWithin(facts.published.slice(0, 10), query.published_from, query.published_to) &&
    isWithin(kev?.date_added, query.kev_added_from, query.kev_added_to)
  );
}
