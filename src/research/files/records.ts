import type { ExpressionBuilder, ExpressionWrapper, Kysely, SelectQueryBuilder, SqlBool } from "kysely";
import { type Coded, messageIn } from "../../core/message.ts";
import { notFound } from "../../core/problem.ts";
import type { Grants } from "../../core/tool.ts";
import { exclusively, lacksParent, type UserDb } from "../../store/user-db.ts";
import { messages } from "./messages.ts";
import type { FileFacts } from "./report.ts";

/** Whose files may be seen. A `Caller` is one. */
export interface Viewer {
  userId: string;
  grants: Pick<Grants, "files">;
}

export interface FileRecord extends FileFacts {
  user_id: string;
  sha256: string;
  secret_count: number;
  /** How many parses of it were begun, apart from those that an outage of a store ended. */
  attempts: number;
  /** While it is processing: when another process may conclude that the parsing one is dead. */
  leased_until: string | null;
}

/** `reason_coded` is JSON. It is null for a file that an earlier release rejected. */
type FileRow = Omit<FileRecord, "reason"> & { reason: string | null; reason_coded: string | null };
type Tables = { files: FileRow; attachments: { conversation_id: string; file_id: string } };
type Settlement = Pick<FileRecord, "status" | "rule" | "reason" | "sandbox" | "secret_count">;

/** Deleting begins by expiring, so that a sweep finishes whatever a kill interrupts. */
const LONG_AGO = new Date(0).toISOString();
const now = (): string => new Date().toISOString();

/** The same for a file that is missing and for someone else's. */
export const noSuchFile = (): Error => notFound(messages.no_such_file());

/** The files' rows. No query that takes a viewer can reach another user's. */
export class FileRecords {
  readonly #db: Kysely<Tables>;

  constructor(userDb: UserDb) {
    this.#db = userDb.withTables<Tables>();
  }

  async insert(record: FileRecord): Promise<void> {
    await this.#db
      .insertInto("files")
      .values({ ...record, ...reasonColumns(record) })
      .execute();
  }

  /** Oldest first. */
  async visible({ userId, grants }: Viewer, id?: string): Promise<FileRecord[]> {
    let query = this.#db.selectFrom("files").selectAll().where("user_id", "=", userId).where(isLive);
    if (id !== undefined) query = query.where("id", "=", id);
    if (grants.files !== "own-uploads") query = query.where("id", "in", this.#attachedTo(grants.files.conversationId));
    return (await query.orderBy("created_at").orderBy("id").execute()).map(recordOf);
  }

  /** All or nothing. */
  async attach(userId: string, conversationId: string, ids: readonly string[]): Promise<void> {
    await exclusively(this.#db, `attachments ${userId}`, async (tx) => {
      for (const id of ids) {
        const { numUpdatedRows } = await tx
          .updateTable("files")
          .set({ expires_at: null })
          .where("id", "=", id)
          .where("user_id", "=", userId)
          .where(isLive)
          .executeTakeFirst();
        if (numUpdatedRows === 0n) throw noSuchFile();
        await tx
          .insertInto("attachments")
          .values({ conversation_id: conversationId, file_id: id })
          .onConflict((conflict) => conflict.doNothing())
          .execute()
          .catch((error: unknown) => {
            throw lacksParent(error) ? notFound(messages.conversation_deleted()) : error;
          });
      }
    });
  }

  /** Takes a conversation's attachments from it, and expires those that no other conversation has. */
  async detach(userId: string, conversationId: string): Promise<void> {
    await exclusively(this.#db, `attachments ${userId}`, async (tx) => {
      const own = tx.selectFrom("files").select("id").where("user_id", "=", userId);
      await tx
        .deleteFrom("attachments")
        .where("conversation_id", "=", conversationId)
        .where("file_id", "in", own)
        .execute();
      await tx
        .updateTable("files")
        .set({ expires_at: LONG_AGO })
        .where("user_id", "=", userId)
        .where("expires_at", "is", null)
        .where(({ not, exists, selectFrom }) =>
          not(exists(selectFrom("attachments").select("file_id").whereRef("file_id", "=", "files.id"))),
        )
        .execute();
    });
  }

  async expire(id: string): Promise<void> {
    await this.#db.updateTable("files").set({ expires_at: LONG_AGO }).where("id", "=", id).execute();
  }

  async expiredIds(): Promise<string[]> {
    const rows = await this.#db.selectFrom("files").select("id").where("expires_at", "<=", now()).execute();
    return rows.map(({ id }) => id);
  }

  async delete(id: string): Promise<void> {
    await this.#db.deleteFrom("files").where("id", "=", id).execute();
  }

  async isProcessing(id: string): Promise<boolean> {
    const query = this.#db.selectFrom("files").select("id").where("id", "=", id).where("status", "=", "processing");
    return (await query.execute()).length > 0;
  }

  /** Files whose parsing process has died. */
  async abandoned(): Promise<FileRecord[]> {
    const query = this.#db.selectFrom("files").selectAll().where("leased_until", "<=", now()).where(isLive);
    return (await query.execute()).map(recordOf);
  }

  /** True for exactly one of the processes that try. */
  async takeOver({ id, attempts }: FileRecord, leasedUntil: string): Promise<boolean> {
    const { numUpdatedRows } = await this.#db
      .updateTable("files")
      .set({ attempts: attempts + 1, leased_until: leasedUntil })
      .where("id", "=", id)
      .where("attempts", "=", attempts)
      .where("leased_until", "<=", now())
      .executeTakeFirst();
    return numUpdatedRows > 0n;
  }

  async discountAttempt({ id, attempts }: FileRecord): Promise<void> {
    const query = this.#db.updateTable("files").set({ attempts: attempts - 1 });
    await query.where("id", "=", id).where("attempts", "=", attempts).execute();
  }

  async setLease(ids: string[], leasedUntil: string): Promise<void> {
    const query = this.#db.updateTable("files").set({ leased_until: leasedUntil }).where("status", "=", "processing");
    // One by one: in PostgreSQL, an update of many rows could deadlock with `attach`.
    for (const id of ids) await query.where("id", "=", id).execute();
  }

  /** False if the file has been deleted meanwhile. The first settlement stands. */
  async settle(id: string, settlement: Settlement): Promise<boolean> {
    const query = this.#db
      .updateTable("files")
      .set({ ...settlement, ...reasonColumns(settlement), leased_until: null });
    await query.where("id", "=", id).where("status", "=", "processing").execute();
    return (await this.#db.selectFrom("files").select("id").where("id", "=", id).where(isLive).execute()).length > 0;
  }

  #attachedTo(conversationId: string): SelectQueryBuilder<Tables, "attachments", { file_id: string }> {
    return this.#db.selectFrom("attachments").select("file_id").where("conversation_id", "=", conversationId);
  }
}

function reasonColumns({ reason }: Pick<FileRecord, "reason">): Pick<FileRow, "reason" | "reason_coded"> {
  if (!reason) return { reason: null, reason_coded: null };
  const { text, ...coded } = reason;
  return { reason: text, reason_coded: JSON.stringify(coded) };
}

function recordOf({ reason, reason_coded, ...row }: FileRow): FileRecord {
  const stored = { reason, reason_coded: reason_coded === null ? null : (JSON.parse(reason_coded) as Coded) };
  return { ...row, reason: messageIn(stored, "reason") ?? null };
}

function isLive(where: ExpressionBuilder<Tables, "files">): ExpressionWrapper<Tables, "files", SqlBool> {
  return where.or([where("expires_at", "is", null), where("expires_at", ">", now())]);
}
