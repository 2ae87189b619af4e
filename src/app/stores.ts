import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import type { Check } from "../core/check.ts";
import { SECOND_MS } from "../core/limits.ts";
import { toProblem, unavailable } from "../core/problem.ts";
import { pendingMigrations } from "../store/migrate.ts";
import { BLOBS_UNAVAILABLE, DATABASE_UNAVAILABLE } from "../store/outage.ts";
import type { App } from "./app.ts";
import { checkedDatabaseUrl } from "./store-urls.ts";

export interface StoresPart {
  /** Cheap enough for a load balancer to ask every second. Throws `unavailable` unless both stores answer in time. */
  ping(): Promise<void>;
  checks(): Promise<Check[]>;
}

const PING_MS = 3 * SECOND_MS;

/** The health of the two stores of user data. */
export async function storesPart(app: App): Promise<StoresPart> {
  return {
    async ping() {
      // Also takes this replica out of service once a newer release has upgraded the database.
      await Promise.all([
        inTime(app.userDb().then(pendingMigrations), "The database", DATABASE_UNAVAILABLE),
        inTime(
          app.blobs().then((blobs) => blobs.ping()),
          "The file store",
          BLOBS_UNAVAILABLE,
        ),
      ]);
    },
    checks: () => Promise.all([checkDatabase(app), checkBlobs(app)]),
  };
}

function inTime(answer: Promise<unknown>, store: string, rule: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unavailable(`${store} did not answer in time.`, { rule })), PING_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function checkDatabase(app: App): Promise<Check> {
  const name = "User database";
  const typed = app.settings.variable("VIGIA_DATABASE_URL");
  try {
    await pendingMigrations(await app.userDb());
    if (!typed) return { name, status: "ok", detail: "SQLite, in the data folder." };
    const { host, pathname } = checkedDatabaseUrl(typed);
    return { name, status: "ok", detail: `PostgreSQL at ${host}${pathname}.` };
  } catch (error) {
    const { message, rule } = toProblem(error);
    const remedy = typed
      ? "Check VIGIA_DATABASE_URL, and that PostgreSQL runs."
      : "Check the data folder. If users.db is damaged, move it away and run: vigia restore FILE";
    return { name, status: "failed", detail: message, ...(rule === DATABASE_UNAVAILABLE ? { remedy } : {}) };
  }
}

async function checkBlobs(app: App): Promise<Check> {
  const name = "File store";
  const { variable } = app.settings;
  if (!variable("VIGIA_S3_URL")) {
    if (!variable("VIGIA_DATABASE_URL")) return { name, status: "ok", detail: "In the data folder." };
    const detail = "In the data folder, where other replicas cannot read the files.";
    return { name, status: "warning", detail, remedy: "With more than one replica, set VIGIA_S3_URL." };
  }
  try {
    const blobs = await app.blobs();
    const key = `check.${randomUUID()}`;
    await blobs.ping();
    await blobs.put(key, Buffer.from(key));
    await buffer(blobs.read(key));
    await blobs.delete(key);
    return { name, status: "ok", detail: `S3 at ${blobs.place}` };
  } catch (error) {
    const remedy = "Check VIGIA_S3_URL: the bucket must exist, and the keys must allow list, get, put and delete.";
    return { name, status: "failed", detail: toProblem(error).message, remedy };
  }
}
