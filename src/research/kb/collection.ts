import { type Message, verbatim } from "../../core/message.ts";
import type { Sqlite } from "../../store/sqlite.ts";
import type { Credit } from "./document.ts";
import type { KbDomain, KbHit, KbSection } from "./schema.ts";

/** What filtering and ranking need to know of a document. */
export interface Card {
  source: string;
  domains: KbDomain[];
  tool: string | null;
  passages: number;
  titleWords: number;
}

interface Holding extends Credit {
  fetchedAt: string;
  documents: number;
  domains: ReadonlySet<KbDomain>;
}

interface Contents {
  version: number;
  cards: Map<number, Card>;
  holdings: Holding[];
  passages: number;
}

/** Reads one file of documents. A document's number is good only while it is held: a sync gives out new ones. */
export class Collection {
  readonly #db: Sqlite;
  #contents: Contents = { version: -1, cards: new Map(), holdings: [], passages: 0 };

  constructor(
    db: Sqlite,
    readonly kind: "built-in" | "public" | "team",
  ) {
    this.#db = db;
  }

  /** From now until `release`, every read sees one state of the file, whatever a sync commits meanwhile. */
  hold(): this {
    this.#db.exec("BEGIN");
    try {
      const version = this.#db.get<{ data_version: number }>("PRAGMA data_version")?.data_version ?? 0;
      if (version !== this.#contents.version) this.#contents = this.#readContents(version);
      return this;
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    this.#db.exec("ROLLBACK");
  }

  get contents(): Readonly<Contents> {
    return this.#contents;
  }

  /** Why the last sync of each source failed, where it did. */
  failures(): { source: string; message: Message }[] {
    const rows = this.#db.all<{ source: string; message: string }>("SELECT source, message FROM failures");
    return rows.map(({ source, message }) => ({ source, message: verbatim(message) }));
  }

  licenseText(source: string): string | undefined {
    return this.#db.get<{ text: string }>("SELECT license_text AS text FROM sources WHERE id = ?", source)?.text;
  }

  /** The places that match an FTS5 expression, in order. */
  places(expression: string): number[] {
    return this.#list("SELECT json_group_array(rowid) AS list FROM passages WHERE passages MATCH ?", expression);
  }

  has(expression: string): boolean {
    return this.#db.get("SELECT 1 FROM passages WHERE passages MATCH ? LIMIT 1", expression) !== undefined;
  }

  /** The words of about this length that begin with `start`, the most used first. */
  wordsLike(start: string, length: number, slack: number): string[] {
    return this.#list(
      `SELECT json_group_array(word) AS list FROM (
         SELECT word FROM words WHERE word >= ?1 AND word < ?1 || '{' AND abs(length(word) - ?2) <= ?3
         GROUP BY word HAVING sum(uses) >= ?4 ORDER BY sum(uses) DESC)`,
      start,
      length,
      slack,
      // A word that large collections use once is likely a slip of their own.
      this.kind === "team" ? 1 : 2,
    );
  }

  numberOf(id: string): number | undefined {
    return this.#db.get<{ number: number }>("SELECT number FROM documents WHERE id = ?", id)?.number;
  }

  withId(key: string): { document: number; note: string | null }[] {
    return this.#db.all("SELECT document, note FROM ids WHERE key = ? ORDER BY note IS NOT NULL", key);
  }

  describe(document: number): Omit<KbHit, "snippet" | "section"> {
    const row = this.#db.get<Omit<KbHit, "snippet" | "section" | "domains"> & { domains: string }>(
      `SELECT d.id, title, domains, source, path, external_id, url, license, attribution, tool
       FROM documents d JOIN sources s ON s.id = source WHERE number = ?`,
      document,
    );
    if (!row) throw new Error(`Document ${document} is in the index but not in the collection.`);
    return { ...row, domains: row.domains.split(" ") as KbDomain[] };
  }

  sections(document: number, from: number, limit: number): KbSection[] {
    const sql = "SELECT number, heading, text FROM sections WHERE document = ? AND number >= ? ORDER BY number LIMIT ?";
    return this.#db.all<KbSection>(sql, document, from, limit).map((row) => ({ ...row }));
  }

  headings(document: number): string[] {
    const sql = "SELECT json_group_array(heading ORDER BY number) AS list FROM sections WHERE document = ?";
    return this.#list(sql, document);
  }

  #readContents(version: number): Contents {
    const rows = this.#list<[number, string, string, string | null, number, number]>(
      "SELECT json_group_array(json_array(number, source, domains, tool, passages, title_words)) AS list FROM documents",
    );
    const holdings = this.#db
      .all<Credit & { fetchedAt: string }>(
        "SELECT id, name, license, attribution, fetched_at AS fetchedAt FROM sources",
      )
      .map((row) => ({ ...row, documents: 0, domains: new Set<KbDomain>() }));
    const contents: Contents = { version, cards: new Map(), holdings, passages: 0 };
    for (const [number, source, domainList, tool, passages, titleWords] of rows) {
      const domains = domainList.split(" ") as KbDomain[];
      contents.cards.set(number, { source, domains, tool, passages, titleWords });
      contents.passages += passages;
      const holding = holdings.find(({ id }) => id === source);
      if (holding) holding.documents++;
      for (const domain of domains) holding?.domains.add(domain);
    }
    return contents;
  }

  /** Thousands of rows cross from SQLite several times faster as one JSON text than one by one. */
  #list<Item>(sql: string, ...values: (string | number)[]): Item[] {
    return JSON.parse(this.#db.get<{ list: string }>(sql, ...values)?.list ?? "[]");
  }
}
