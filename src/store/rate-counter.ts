import { createHash, randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import { MINUTE_MS, SECOND_MS } from "../core/limits.ts";
import { exclusively, type UserDb, unflushed } from "./user-db.ts";

export interface RateRequest {
  /** What is limited: "darkweb_search:USER", "paths:HOST". */
  bucket: string;
  /** Where distinct things are counted: one that is already in the window passes, and counts no more. */
  member?: string;
  limit: number;
  windowMs: number;
}

export type RateVerdict = { allowed: true } | { allowed: false; retryAfterSeconds: number };

/** Sliding windows in the user database, because every command, stdio server and replica is a process of its own. */
export interface RateCounter {
  take(request: RateRequest): Promise<RateVerdict>;
}

type Tables = { rate_events: { bucket: string; member: string; expires_at: number } };

const SWEEP_EVERY_MS = MINUTE_MS;

export function rateCounter(userDb: UserDb, now: () => number = Date.now): RateCounter {
  const db = userDb.withTables<Tables>();
  let sweptAt = Number.NEGATIVE_INFINITY;

  const inTurn = <T>(name: string, work: (tx: Kysely<Tables>) => Promise<T>): Promise<T> =>
    unflushed(db, (connection) => exclusively(connection, `rate ${name}`, work));

  /** Apart from the counting and one at a time, because two deletes of many rows can deadlock in PostgreSQL. */
  async function sweep(): Promise<void> {
    if (now() - sweptAt < SWEEP_EVERY_MS) return;
    sweptAt = now();
    await inTurn("sweep", (tx) => tx.deleteFrom("rate_events").where("expires_at", "<=", now()).execute());
  }

  return {
    async take({ limit, windowMs, ...request }) {
      await sweep();
      // Stored as digests, so that the table is no record of what anyone read.
      const bucket = digest(request.bucket);
      const member = request.member === undefined ? randomUUID() : digest(request.member);
      return inTurn(bucket, async (tx): Promise<RateVerdict> => {
        const time = now();
        const live = tx.selectFrom("rate_events").where("bucket", "=", bucket).where("expires_at", ">", time);
        if (
          request.member !== undefined &&
          (await live.select("member").where("member", "=", member).executeTakeFirst())
        ) {
          return { allowed: true };
        }
        // The window is full if it holds as many events as the limit, and has room again when that one leaves.
        const last = await live
          .select("expires_at")
          .orderBy("expires_at", "desc")
          .limit(1)
          .offset(limit - 1)
          .executeTakeFirst();
        if (last) return { allowed: false, retryAfterSeconds: Math.ceil((last.expires_at - time) / SECOND_MS) };
        const expiry = { expires_at: time + windowMs };
        await tx
          .insertInto("rate_events")
          .values({ bucket, member, ...expiry })
          .onConflict((conflict) => conflict.columns(["bucket", "member"]).doUpdateSet(expiry))
          .execute();
        return { allowed: true };
      });
    },
  };
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}
