import type { Sqlite, SqlValue } from "../../../store/sqlite.ts";
import { KEY_LIMIT } from "../id.ts";
import { KEY_OF_TEXT_ROW, UNSCORED_BAND } from "../mirror/format.ts";
import type { Condition } from "./filters.ts";
import type { CveQuery } from "./query.ts";

export interface Selection {
  /** An FTS5 expression. */
  match: string | undefined;
  conditions: readonly Condition[];
  sort: CveQuery["sort"];
}

/**
 * Scoring every match of a common word takes a large part of a second. So only the first matches in the index's own
 * order, which is that of EPSS, are scored, and with them the newest that have no EPSS yet.
 */
const SCORED_CANDIDATES = 1000;
const UNSCORED_CANDIDATES = 200;

/** How well the text matches, times up to three for the likelihood of exploitation. bm25 is lower for better. */
export const RELEVANCE = "-bm25(text) * (1 + 2 * sqrt(coalesce(epss.score, 0.01)))";

const ORDERS = {
  epss: "epss.score DESC",
  cvss: "listing.cvss DESC, epss.score DESC",
  published: "listing.published DESC",
  kev_added: "kev.added DESC, epss.score DESC",
};

export function countMatches(db: Sqlite, selection: Selection): number {
  const isTextAlone = selection.match !== undefined && selection.conditions.length === 0;
  const [clauses, ...values]: Condition = isTextAlone
    ? ["FROM text WHERE text MATCH ?", selection.match ?? ""]
    : clausesOf(selection);
  return db.get<{ total: number }>(`SELECT count(*) AS total ${clauses}`, ...values)?.total ?? 0;
}

/** The keys of one page of matches, in order. Ties go to the newer id. */
export function selectKeys(db: Sqlite, selection: Selection, offset: number, limit: number): number[] {
  const [clauses, ...values] = clausesOf(selection);
  const keys = (sql: string, ...more: SqlValue[]): number[] =>
    db.all<{ key: number }>(`SELECT listing.key ${clauses} ${sql}`, ...values, ...more).map(({ key }) => key);

  const { match, sort = "relevance" } = selection;
  if (match === undefined || sort !== "relevance") {
    return keys(
      `ORDER BY ${ORDERS[sort === "relevance" ? "epss" : sort]}, listing.key DESC LIMIT ? OFFSET ?`,
      limit,
      offset,
    );
  }
  const ranked = rankCandidates(db, clauses, values);
  const page = ranked.slice(offset, offset + limit);
  if (page.length === limit || ranked.length < SCORED_CANDIDATES) return page;
  // Past the scored matches, the rest follow in the index's order.
  const rest = "AND listing.key NOT IN (SELECT value FROM json_each(?)) ORDER BY text.rowid LIMIT ? OFFSET ?";
  return [...page, ...keys(rest, JSON.stringify(ranked), limit - page.length, Math.max(0, offset - ranked.length))];
}

function rankCandidates(db: Sqlite, clauses: string, values: SqlValue[]): number[] {
  const candidates = (fromRowid: number, count: number): { key: number; relevance: number }[] =>
    db.all(
      `SELECT listing.key, ${RELEVANCE} AS relevance ${clauses} AND text.rowid >= ? ORDER BY text.rowid LIMIT ?`,
      ...values,
      BigInt(fromRowid),
      count,
    );
  const first = candidates(0, SCORED_CANDIDATES);
  const unscored = first.length === SCORED_CANDIDATES ? candidates(UNSCORED_BAND * KEY_LIMIT, UNSCORED_CANDIDATES) : [];
  const ranked = [...first, ...unscored].sort((a, b) => b.relevance - a.relevance || b.key - a.key);
  return [...new Set(ranked.map(({ key }) => key))];
}

/** FROM and WHERE. CROSS JOIN keeps SQLite from starting anywhere but the text index. */
function clausesOf({ match, conditions }: Selection): Condition {
  const tables = match === undefined ? "listing" : `text CROSS JOIN listing ON listing.key = ${KEY_OF_TEXT_ROW}`;
  const all: Condition[] = [match === undefined ? ["1"] : ["text MATCH ?", match], ...conditions];
  return [
    `FROM ${tables} LEFT JOIN epss ON epss.key = listing.key LEFT JOIN kev ON kev.key = listing.key
     WHERE ${all.map(([sql]) => sql).join(" AND ")}`,
    ...all.flatMap(([, ...values]) => values),
  ];
}
