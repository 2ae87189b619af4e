import type { Sqlite, SqlValue } from "../../../store/sqlite.ts";
import { KEY_LIMIT } from "../id.ts";
import { KEY_OF_TEXT_ROW, UNSCORED_BAND } from "../mirror/format.ts";
import { type Condition, conditionsOf } from "./filters.ts";
import type { CveQuery } from "./query.ts";

export interface Selection {
  /** An FTS5 expression. */
  match: string | undefined;
  conditions: readonly Condition[];
  sort: CveQuery["sort"];
}

/** As a limit. */
export const EVERY = Number.MAX_SAFE_INTEGER;

export function filtersAlone(query: CveQuery): Selection {
  return { match: undefined, conditions: conditionsOf(query), sort: query.sort };
}

/**
 * Scoring every match of a common word takes a large part of a second. So only the first matches in the index's own
 * order, which is that of EPSS, are scored, and with them the newest that have no EPSS yet.
 */
const CANDIDATES = 2000;
const UNSCORED_CANDIDATES = 300;
const FIRST_SCORED_ROWID = (UNSCORED_BAND + 1) * KEY_LIMIT;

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
  const ranked = rankCandidates(db, selection);
  const page = ranked.slice(offset, offset + limit);
  if (page.length === limit || ranked.length < UNSCORED_CANDIDATES) return page;
  // Past the candidates, the rest follow in the index's order.
  const rest = "AND listing.key NOT IN (SELECT value FROM json_each(?)) ORDER BY text.rowid LIMIT ? OFFSET ?";
  return [...page, ...keys(rest, JSON.stringify(ranked), limit - page.length, Math.max(0, offset - ranked.length))];
}

/** One statement scores them all, because bm25 walks every term's whole list once for each statement that uses it. */
function rankCandidates(db: Sqlite, selection: Selection): number[] {
  const [clauses, ...values] = clausesOf(selection);
  const lastUnscored = db.get<{ rowid: number }>(
    `SELECT text.rowid ${clauses} AND text.rowid < ${FIRST_SCORED_ROWID} ORDER BY text.rowid LIMIT 1 OFFSET ${UNSCORED_CANDIDATES - 1}`,
    ...values,
  );
  const candidates = `SELECT listing.key, ${RELEVANCE} AS relevance ${clauses}
    AND text.rowid NOT BETWEEN ? + 1 AND ${FIRST_SCORED_ROWID - 1} ORDER BY text.rowid LIMIT ${CANDIDATES}`;
  // As one value, because handing rows over one by one would take as long as scoring them.
  const ranked = db.get<{ keys: string }>(
    `SELECT json_group_array(key ORDER BY relevance DESC, key DESC) AS keys FROM (${candidates})`,
    ...values,
    lastUnscored?.rowid ?? FIRST_SCORED_ROWID,
  );
  return JSON.parse(ranked?.keys ?? "[]");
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
