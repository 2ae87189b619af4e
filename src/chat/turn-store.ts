import { type Exchange, withoutOutputs } from "../loop/transcript.ts";
import { noSuchConversation } from "./conversation-store.ts";
import type { Evidence, Turn } from "./protocol.ts";
import { type ChatDb, type ChatTables, searchable } from "./tables.ts";
import type { ChatMessage, ChatTranscript } from "./transcript.ts";

interface StoredTurn {
  turn: Turn;
  exchange: Exchange<ChatMessage>;
}

export interface PlacedEvidence {
  position: number;
  evidence: Evidence;
}

interface Place {
  conversationId: string;
  position: number;
  lastId: string | undefined;
}

export interface RunningTurn {
  id: string;
  owner: string;
  savedAt: number;
}

/** Takes ids on trust: check with ConversationStore.get first that the conversation is the caller's. */
export class TurnStore {
  readonly #db: ChatDb;

  constructor(db: ChatDb) {
    this.#db = db;
  }

  async turns(conversationId: string): Promise<Turn[]> {
    const rows = await this.#db
      .selectFrom("turns")
      .select("turn")
      .where("conversation_id", "=", conversationId)
      .orderBy("position")
      .execute();
    return rows.map((row) => parseTurn(row.turn));
  }

  async turn(id: string): Promise<Turn | undefined> {
    const row = await this.#db.selectFrom("turns").select("turn").where("id", "=", id).executeTakeFirst();
    return row && parseTurn(row.turn);
  }

  async lastTurn(conversationId: string): Promise<Turn | undefined> {
    const row = await this.#db
      .selectFrom("turns")
      .select("turn")
      .where("conversation_id", "=", conversationId)
      .orderBy("position", "desc")
      .limit(1)
      .executeTakeFirst();
    return row && parseTurn(row.turn);
  }

  async exchanges(conversationId: string): Promise<ChatTranscript> {
    const rows = await this.#db
      .selectFrom("turns")
      .select("exchange")
      .where("conversation_id", "=", conversationId)
      .orderBy("position")
      .execute();
    return rows.map((row) => JSON.parse(row.exchange));
  }

  /**
   * Puts a running turn at `position`, in place of the turns from there on. False, and nothing changes, if the last
   * turn is no longer `lastId`: another replica has begun one meanwhile.
   */
  begin({ conversationId, position, lastId }: Place, stored: StoredTurn, owner: string): Promise<boolean> {
    return this.#db.transaction().execute(async (tx) => {
      // This also locks the conversation's row until the end of the transaction.
      const { numUpdatedRows } = await tx
        .updateTable("conversations")
        .set({ updated_at: stored.turn.created_at })
        .where("id", "=", conversationId)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) throw noSuchConversation();
      if ((await new TurnStore(tx).lastTurn(conversationId))?.id !== lastId) return false;
      await tx
        .deleteFrom("turns")
        .where("conversation_id", "=", conversationId)
        .where("position", ">=", position)
        .execute();
      await tx
        .insertInto("turns")
        .values({ id: stored.turn.id, conversation_id: conversationId, position, runner: owner, ...contents(stored) })
        .execute();
      return true;
    });
  }

  /** Saves a running turn, or its end. False if another process has ended or deleted it meanwhile. */
  save(stored: StoredTurn, newEvidence: PlacedEvidence[]): Promise<boolean> {
    return this.#write(stored, newEvidence, "is not");
  }

  /** Completes a turn that another process ended from its last save. */
  async amend(stored: StoredTurn, newEvidence: PlacedEvidence[]): Promise<void> {
    await this.#write(stored, newEvidence, "is");
  }

  /** A turn as it was last saved, unless it has ended. */
  async whileRunning(id: string): Promise<(StoredTurn & { conversationId: string }) | undefined> {
    const row = await this.#db
      .selectFrom("turns")
      .select(["conversation_id", "turn", "exchange"])
      .where("id", "=", id)
      .where("runner", "is not", null)
      .executeTakeFirst();
    return (
      row && { conversationId: row.conversation_id, turn: parseTurn(row.turn), exchange: JSON.parse(row.exchange) }
    );
  }

  /** Ends a turn that this process does not run. One that ends by itself meanwhile stands. */
  async end(ended: Turn): Promise<void> {
    await this.#db
      .updateTable("turns")
      .set({ turn: JSON.stringify(ended), runner: null })
      .where("id", "=", ended.id)
      .where("runner", "is not", null)
      .execute();
  }

  async running(userId: string): Promise<RunningTurn[]> {
    const rows = await this.#db
      .selectFrom("turns")
      .innerJoin("conversations", "conversations.id", "turns.conversation_id")
      .select(["turns.id", "runner", "saved_at"])
      .where("runner", ">", "")
      .where("user_id", "=", userId)
      .execute();
    return rows.map(({ id, runner, saved_at }) => ({ id, owner: runner ?? "", savedAt: saved_at }));
  }

  /** Of the whole conversation, oldest first, or of some of its calls. */
  async evidence(conversationId: string, callIds?: string[]): Promise<Evidence[]> {
    return (await this.#evidenceColumn("evidence", conversationId, callIds)).map((json) => JSON.parse(json));
  }

  /** Oldest first. */
  evidenceIds(conversationId: string): Promise<string[]> {
    return this.#evidenceColumn("id", conversationId);
  }

  async #evidenceColumn(column: "id" | "evidence", conversationId: string, callIds?: string[]): Promise<string[]> {
    const all = this.#db
      .selectFrom("evidence")
      .innerJoin("turns", "turns.id", "evidence.turn_id")
      .select(`evidence.${column} as value`)
      .where("turns.conversation_id", "=", conversationId)
      .orderBy("turns.position")
      .orderBy("evidence.position");
    const rows = await (callIds === undefined ? all : all.where("evidence.id", "in", callIds)).execute();
    return rows.map(({ value }) => value);
  }

  #write(stored: StoredTurn, newEvidence: PlacedEvidence[], ownerTest: "is" | "is not"): Promise<boolean> {
    const { id, stop_reason } = stored.turn;
    const changes = { ...contents(stored), ...(stop_reason === null ? {} : { runner: null }) };
    return this.#db.transaction().execute(async (tx) => {
      const { numUpdatedRows } = await tx
        .updateTable("turns")
        .set(changes)
        .where("id", "=", id)
        .where("runner", ownerTest, null)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return false;
      for (const { position, evidence } of newEvidence) {
        await tx
          .insertInto("evidence")
          .values({ id: evidence.id, turn_id: id, position, evidence: JSON.stringify(evidence) })
          // A save may be repeated after its commit went unheard.
          .onConflict((conflict) => conflict.column("id").doNothing())
          .execute();
      }
      return true;
    });
  }
}

/** An earlier release stored none of these three. It did not count the values that it left unchecked. */
function parseTurn(json: string): Turn {
  return { unchecked: null, key_facts: [], corrects: null, ...JSON.parse(json) };
}

function contents({
  turn,
  exchange,
}: StoredTurn): Pick<ChatTables["turns"], "turn" | "exchange" | "search_text" | "saved_at"> {
  return {
    turn: JSON.stringify(turn),
    exchange: JSON.stringify(withoutOutputs(exchange)),
    search_text: searchable(`${turn.message.text}\n${turn.text}`),
    saved_at: Date.now(),
  };
}
