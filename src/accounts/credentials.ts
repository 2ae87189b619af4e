import { hash, randomBytes } from "node:crypto";
import { prepared } from "../store/prepared.ts";
import type { UserDb } from "../store/user-db.ts";
import type { User } from "./users.ts";

/** An API key, the token of a sign-in link, or the web app's cookie. One kind never passes for another. */
export type CredentialKind = "key" | "link" | "cookie";

export interface Credential {
  id: string;
  kind: CredentialKind;
  digest: string;
  user_id: string;
  name: string;
  hint: string;
  created_at: string;
  expires_at: string | null;
  revoked_at: string | null;
}

export type OwnedCredential = Credential & { user_name: string };

export interface Credentials {
  /** Returns the secret, of which only a digest is stored. */
  issue(kind: CredentialKind, userId: string, name: string, lifeMs?: number): Promise<{ id: string; secret: string }>;
  /** Undefined if it is unknown, revoked or expired, or if its user is disabled. */
  findLive(kind: CredentialKind, secret: string): Promise<OwnedCredential | undefined>;
  list(kind: CredentialKind, userId?: string): Promise<OwnedCredential[]>;
  revoke(id: string): Promise<void>;
  /** Removes the user's cookies and unspent links. */
  endSignIns(userId: string): Promise<void>;
  /** True for only one of any number of concurrent callers. */
  consume(id: string): Promise<boolean>;
}

export function createCredentials(userDb: UserDb): Credentials {
  const db = userDb.withTables<{ credentials: Credential; users: User }>();
  const owned = db
    .selectFrom("credentials")
    .innerJoin("users", "users.id", "credentials.user_id")
    .selectAll("credentials")
    .select("users.name as user_name");
  const selectLive = prepared(db, (kind: CredentialKind, digest: string, time: string) =>
    owned
      .where("digest", "=", digest)
      .where("kind", "=", kind)
      .where("revoked_at", "is", null)
      .where("disabled_at", "is", null)
      .where((is) => is.or([is("expires_at", "is", null), is("expires_at", ">", time)])),
  );
  const now = (): string => new Date().toISOString();

  return {
    async issue(kind, userId, name, lifeMs) {
      const id = `${kind}_${randomBytes(8).toString("hex")}`;
      const secret = `vigia_${randomBytes(32).toString("base64url")}`;
      await db.deleteFrom("credentials").where("expires_at", "<", now()).execute();
      await db
        .insertInto("credentials")
        .values({
          id,
          kind,
          digest: digestOf(secret),
          user_id: userId,
          name,
          hint: secret.slice(-4),
          created_at: now(),
          expires_at: lifeMs === undefined ? null : new Date(Date.now() + lifeMs).toISOString(),
          revoked_at: null,
        })
        .execute();
      return { id, secret };
    },

    findLive: async (kind, secret) => (await selectLive(kind, digestOf(secret), now()))[0],

    list(kind, userId) {
      const ofKind = owned.where("kind", "=", kind).orderBy("credentials.created_at");
      return (userId === undefined ? ofKind : ofKind.where("user_id", "=", userId)).execute();
    },

    async revoke(id) {
      await db
        .updateTable("credentials")
        .set({ revoked_at: now() })
        .where("id", "=", id)
        .where("revoked_at", "is", null)
        .execute();
    },

    async endSignIns(userId) {
      await db.deleteFrom("credentials").where("user_id", "=", userId).where("kind", "!=", "key").execute();
    },

    async consume(id) {
      const { numDeletedRows } = await db.deleteFrom("credentials").where("id", "=", id).executeTakeFirst();
      return numDeletedRows > 0n;
    },
  };
}

/** A secret has 256 random bits, so a fast hash is enough: there is nothing to guess. */
function digestOf(secret: string): string {
  return hash("sha256", secret);
}
