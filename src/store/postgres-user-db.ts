import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from "kysely";
import { DatabaseError, Pool, type PoolClient, TypeOverrides, types } from "pg";
import { SECOND_MS } from "../core/limits.ts";
import { type Failure, invalidInput, messageOf, systemCode, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { migrate } from "./migrate.ts";
import { DATABASE_UNAVAILABLE } from "./outage.ts";
import { type UserDb, withoutNuls } from "./user-db.ts";

const MAX_CONNECTIONS = 10;
/** Waiting for a free connection counts. */
const CONNECT_TIMEOUT_MS = 15 * SECOND_MS;
const QUERY_TIMEOUT_MS = 60 * SECOND_MS;
/** A replica that freezes, or loses its network, in a transaction holds its locks no longer than this. */
const IDLE_TRANSACTION_MS = 30 * SECOND_MS;
/**
 * Not start-up parameters, which connection poolers refuse. Under a stricter isolation, a transaction that has waited
 * for a lock would not see what the lock's last holder wrote.
 */
const SESSION_SETTINGS = `set idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS};
  set default_transaction_isolation = 'read committed'`;

/**
 * SQLSTATEs that tell of the server and not of the statement: the connection (08), a read-only standby or an ended
 * transaction (25006, 25P03), a deadlock (40), privileges (42501), resources (53), a shutdown (57), its files (58).
 */
const SERVER_FAULT = /^(08|25006|25P03|40|42501|53|57|58)/;

/** A certificate that does not verify or whose file cannot be read, or a server without TLS. Waiting mends none. */
const TLS_FAULT = /CERT|not support SSL|^UNABLE_TO_|^ENOENT$|^EACCES$/;

export async function openPostgresUserDb(url: string): Promise<UserDb> {
  const db: UserDb = new Kysely({ dialect: new PostgresDialect({ pool: poolFor(url) }) });
  try {
    await checkEncoding(db);
    await migrate(db);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

async function checkEncoding(db: UserDb): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding;
  if (encoding === "UTF8" || encoding === "SQL_ASCII") return;
  throw invalidInput(messages.database_encoding({ encoding }));
}

/** A pool that connects again by itself, and reports every fault of the server or the network as `unavailable`. */
function poolFor(url: string): PostgresPool {
  const numbers = new TypeOverrides();
  // Times, sizes and sums of money all stay far below 2^53.
  for (const type of [types.builtins.INT8, types.builtins.NUMERIC]) numbers.setTypeParser(type, Number);
  const pool = new Pool({
    connectionString: withFixedSslMode(url),
    fallback_application_name: "vigia",
    max: MAX_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    types: numbers,
  });
  // A broken connection is dropped, and whoever uses it sees the error. Without listeners it would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const prepared = new WeakSet<PoolClient>();

  async function connect(): Promise<PoolClient> {
    const client = await pool.connect();
    if (prepared.has(client)) return client;
    try {
      await client.query(SESSION_SETTINGS);
      prepared.add(client);
      return client;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  return {
    connect: () => connect().then(guarded, (error: unknown) => Promise.reject(outage(error))),
    end: () => pool.end(),
  };
}

/** The driver takes these modes as verify-full, and warns on standard error that its next release will check less. */
function withFixedSslMode(typed: string): string {
  const url = new URL(typed);
  const mode = url.searchParams.get("sslmode") ?? "";
  if (!["prefer", "require", "verify-ca"].includes(mode) || url.searchParams.has("uselibpqcompat")) return typed;
  url.searchParams.set("sslmode", "verify-full");
  return url.href;
}

function guarded(client: PoolClient): PostgresPoolClient {
  let fault: Failure | undefined;

  async function query(text: string, values: readonly unknown[]): Promise<unknown> {
    // The rollback that follows a fault would only wait again. Closing the connection rolls back too.
    if (fault) throw fault;
    try {
      return await client.query(text, withoutNuls(values));
    } catch (error) {
      if (error instanceof DatabaseError && !SERVER_FAULT.test(error.code ?? "")) throw error;
      fault = outage(error);
      throw fault;
    }
  }

  return { query: query as PostgresPoolClient["query"], release: () => client.release(fault !== undefined) };
}

function outage(error: unknown): Failure {
  // Node's own message for a failed connection gives the address, which users need not see.
  const cause = error instanceof DatabaseError ? error.message : (systemCode(error) ?? messageOf(error));
  const isTls = !(error instanceof DatabaseError) && TLS_FAULT.test(cause);
  const message = isTls ? messages.database_tls_failed({ cause }) : messages.database_down({ cause });
  return unavailable(message, { rule: DATABASE_UNAVAILABLE, cause: error });
}
