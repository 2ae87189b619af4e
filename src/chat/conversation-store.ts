import { randomUUID } from "node:crypto";
import { type Expression, type SqlBool, sql } from "kysely";
import { type Failure, notFound } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { messages } from "./messages.ts";
import {
  type ConversationList,
  type ConversationQuery,
  type ConversationSummary,
  MAX_TITLE_CHARS,
  type Turn,
} from "./protocol.ts";
import { type ChatDb, searchable } from "./tables.ts";

const MAX_SEARCH_WORDS = 12;
const MATCH_CHARS = 140;
const MATCH_LEAD_CHARS = 30;

const SUMMARY_COLUMNS = ["id", "title", "created_at", "updated_at"] as const;
type SummaryRow = Pick<ConversationSummary, (typeof SUMMARY_COLUMNS)[number]>;

export class ConversationStore {
  readonly #db: ChatDb;

  constructor(db: ChatDb) {
    this.#db = db;
  }

  async create(userId: string): Promise<ConversationSummary> {
    const now = new Date().toISOString();
    const row = { id: randomUUID(), title: "", created_at: now, updated_at: now };
    await this.#db
      .insertInto("conversations")
      .values({ ...row, user_id: userId, search_title: "" })
      .execute();
    return { ...row, running: false };
  }

  /** Someone else's conversation answers exactly like a missing one. */
  async get(userId: string, id: string): Promise<ConversationSummary> {
    const row = await this.#db
      .selectFrom("conversations")
      .select(SUMMARY_COLUMNS)
      .where("id", "=", id)
      .where("user_id", "=", userId)
      .executeTakeFirst();
    if (!row) throw noSuchConversation();
    return this.#summary(row);
  }

  /** Newest first. One with no turn yet is left out. */
  async list(userId: string, { q = "", limit, offset }: ConversationQuery): Promise<ConversationList> {
    const words = searchable(q).split(/\s+/).filter(Boolean).slice(0, MAX_SEARCH_WORDS);
    const matching = this.#db
      .selectFrom("conversations")
      .where("user_id", "=", userId)
      .where(({ exists, selectFrom }) =>
        exists(
          selectFrom("turns")
            .select("turns.id")
            .whereRef("conversation_id", "=", "conversations.id")
            .where(({ or }) => or([holdsAll("search_title", words), holdsAll("search_text", words)])),
        ),
      );
    const { total } = await matching.select(({ fn }) => fn.countAll().as("total")).executeTakeFirstOrThrow();
    const rows = await matching
      .select(SUMMARY_COLUMNS)
      .orderBy("updated_at", "desc")
      .orderBy("id")
      .limit(limit)
      .offset(offset)
      .execute();
    const data = await Promise.all(
      rows.map(async (row) => ({ ...(await this.#summary(row)), match: await this.#match(row.id, words) })),
    );
    return { data, total: Number(total) };
  }

  async rename(id: string, title: string): Promise<void> {
    const line = excerpt(title.replace(/\p{Cc}/gu, " "), MAX_TITLE_CHARS);
    await this.#db
      .updateTable("conversations")
      .set({ title: line, search_title: searchable(line) })
      .where("id", "=", id)
      .execute();
  }

  async delete(id: string): Promise<void> {
    await this.#db.deleteFrom("conversations").where("id", "=", id).execute();
  }

  async #summary(row: SummaryRow): Promise<ConversationSummary> {
    const running = await this.#db
      .selectFrom("turns")
      .select("id")
      .where("conversation_id", "=", row.id)
      .where("runner", "is not", null)
      .executeTakeFirst();
    return { ...row, running: running !== undefined };
  }

  async #match(id: string, words: string[]): Promise<string | undefined> {
    const [word] = words;
    if (word === undefined) return undefined;
    const row = await this.#db
      .selectFrom("turns")
      .select("turn")
      .where("conversation_id", "=", id)
      .where(holdsAll("search_text", words))
      .orderBy("position")
      .executeTakeFirst();
    if (!row) return undefined;
    const { message, text }: Turn = JSON.parse(row.turn);
    const line = `${message.text}\n${text}`.split("\n").find((candidate) => searchable(candidate).includes(word)) ?? "";
    const start = line.lastIndexOf(" ", searchable(line).indexOf(word) - MATCH_LEAD_CHARS) + 1;
    return (start > 0 ? "…" : "") + excerpt(line.slice(start), MATCH_CHARS);
  }
}

export function noSuchConversation(): Failure {
  return notFound(messages.no_such_conversation());
}

function holdsAll(column: "search_title" | "search_text", words: string[]): Expression<SqlBool> {
  const tests = words.map((word) => sql`${sql.ref(column)} like ${`%${word.replace(/[!%_]/g, "!$&")}%`} escape '!'`);
  return sql<SqlBool>`(${sql.join([sql`1 = 1`, ...tests], sql` and `)})`;
}
