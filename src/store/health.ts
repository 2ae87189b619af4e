import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { type Check, check } from "../core/check.ts";
import { SECOND_MS } from "../core/limits.ts";
import { type Message, messageIn } from "../core/message.ts";
import { toProblem, unavailable } from "../core/problem.ts";
import type { Blobs } from "./blobs.ts";
import { messages } from "./messages.ts";
import { pendingMigrations } from "./migrate.ts";
import { BLOBS_UNAVAILABLE, DATABASE_UNAVAILABLE } from "./outage.ts";
import { checkedDatabaseUrl } from "./urls.ts";
import type { UserDb } from "./user-db.ts";

/** The two stores of user data, not yet open: a failure to open one is part of its health. */
export interface ConfiguredStores {
  openDb(): Promise<UserDb>;
  openBlobs(): Promise<Blobs>;
  /** Undefined for SQLite. */
  databaseUrl: string | undefined;
  usesS3: boolean;
}

const PING_MS = 3 * SECOND_MS;

/** Cheap enough for a load balancer to ask every second. Throws `unavailable` unless both stores answer in time. */
export async function pingStores({ openDb, openBlobs }: ConfiguredStores): Promise<void> {
  // Also takes this replica out of service once a newer release has upgraded the database.
  const database = openDb().then(pendingMigrations);
  const files = openBlobs().then((blobs) => blobs.ping());
  await Promise.all([
    inTime(database, messages.database_timed_out(), DATABASE_UNAVAILABLE),
    inTime(files, messages.blobs_timed_out(), BLOBS_UNAVAILABLE),
  ]);
}

export function checkStores(stores: ConfiguredStores): Promise<Check[]> {
  return Promise.all([checkDatabase(stores), checkBlobs(stores)]);
}

function inTime(answer: Promise<unknown>, tooLate: Message, rule: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unavailable(tooLate, { rule })), PING_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function checkDatabase({ openDb, databaseUrl }: ConfiguredStores): Promise<Check> {
  const name = messages.database_title();
  try {
    await pendingMigrations(await openDb());
    if (!databaseUrl) return check(name, "ok", messages.in_sqlite());
    const { host, pathname } = checkedDatabaseUrl(databaseUrl);
    return check(name, "ok", messages.in_postgres({ place: host + pathname }));
  } catch (error) {
    const problem = toProblem(error);
    const remedy = databaseUrl ? messages.check_postgres() : messages.check_sqlite();
    const isOutage = problem.rule === DATABASE_UNAVAILABLE;
    return check(name, "failed", messageIn(problem, "message"), isOutage ? remedy : undefined);
  }
}

async function checkBlobs({ openBlobs, databaseUrl, usesS3 }: ConfiguredStores): Promise<Check> {
  const name = messages.blobs_title();
  if (!usesS3) {
    if (!databaseUrl) return check(name, "ok", messages.in_folder());
    return check(name, "warning", messages.in_unshared_folder(), messages.share_blobs());
  }
  try {
    const blobs = await openBlobs();
    const key = `check.${randomUUID()}`;
    await blobs.ping();
    await blobs.put(key, Buffer.from(key));
    await buffer(blobs.read(key));
    await blobs.delete(key);
    return check(name, "ok", messages.in_s3({ place: blobs.place }));
  } catch (error) {
    return check(name, "failed", messageIn(toProblem(error), "message"), messages.check_s3());
  }
}
