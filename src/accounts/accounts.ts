import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { DAY_MS } from "../core/limits.ts";
import { invalidInput, notFound } from "../core/problem.ts";
import type { UserDb } from "../store/user-db.ts";
import { createCredentials } from "./credentials.ts";
import { messages } from "./messages.ts";
import { createUsers, type User } from "./users.ts";

/** Whom a credential stands for. `keyId` is null for the web app's cookie. */
export interface Principal {
  userId: string;
  userName: string;
  keyId: string | null;
}

export interface KeyInfo {
  id: string;
  name: string;
  user: string;
  hint: string;
  created_at: string;
  revoked_at: string | null;
}

export interface Accounts {
  listUsers(): Promise<User[]>;
  /** Throws `not_found`. */
  userNamed(name: string): Promise<User>;
  /** Makes the user if the name is new. */
  ensureUser(name: string): Promise<User>;
  /** Disabling also ends the user's sign-ins for good: a lost laptop's cookie has no id to be revoked by. */
  setDisabled(userId: string, disabled: boolean): Promise<void>;

  createKey(userId: string, name: string): Promise<{ id: string; key: string }>;
  listKeys(userId?: string): Promise<KeyInfo[]>;
  /** With `userId`, another user's key answers like a missing one. */
  revokeKey(id: string, userId?: string): Promise<void>;

  /** The token for a sign-in link, good for one use. */
  createSignInToken(userId: string): Promise<string>;
  /** Exchanges that token for a cookie's value. */
  signIn(token: string): Promise<string | undefined>;
  signOut(cookie: string): Promise<void>;

  authenticate(kind: "key" | "cookie", secret: string): Promise<Principal | undefined>;
}

const SIGN_IN_LINK_LIFE_MS = DAY_MS;
export const COOKIE_LIFE_MS = 30 * DAY_MS;
const MAX_KEY_NAME_CHARS = 80;

/**
 * How long a process trusts a credential that it has checked, which spares a busy client a query for each request.
 * Taking access away waits this long before it returns, so from then on no process accepts the credential.
 */
const TRUST_MS = 100;

export function createAccounts(db: UserDb): Accounts {
  const users = createUsers(db);
  const credentials = createCredentials(db);
  const trusted = new LRUCache<string, { principal: Principal; until: number }>({ max: 10_000 });

  async function listKeys(userId?: string): Promise<KeyInfo[]> {
    const keys = await credentials.list("key", userId);
    return keys.map(({ id, name, user_name, hint, created_at, revoked_at }) => ({
      id,
      name,
      user: user_name,
      hint,
      created_at,
      revoked_at,
    }));
  }

  return {
    listUsers: users.list,
    userNamed: users.named,
    ensureUser: users.ensure,
    async setDisabled(userId, disabled) {
      await users.setDisabled(userId, disabled);
      if (disabled) await credentials.endSignIns(userId);
      await sleep(TRUST_MS);
    },

    async createKey(userId, name) {
      const label = name.trim();
      if (label === "" || label.length > MAX_KEY_NAME_CHARS || /\p{Cc}/u.test(label)) {
        throw invalidInput(messages.invalid_key_name({ max_chars: MAX_KEY_NAME_CHARS }));
      }
      const { id, secret } = await credentials.issue("key", userId, label);
      return { id, key: secret };
    },
    listKeys,
    async revokeKey(id, userId) {
      if (!(await listKeys(userId)).some((key) => key.id === id)) {
        throw notFound(messages.unknown_key());
      }
      await credentials.revoke(id);
      await sleep(TRUST_MS);
    },

    createSignInToken: async (userId) => (await credentials.issue("link", userId, "", SIGN_IN_LINK_LIFE_MS)).secret,
    async signIn(token) {
      const link = await credentials.findLive("link", token);
      if (!link || !(await credentials.consume(link.id))) return undefined;
      return (await credentials.issue("cookie", link.user_id, "", COOKIE_LIFE_MS)).secret;
    },
    async signOut(cookie) {
      const found = await credentials.findLive("cookie", cookie);
      if (found) await credentials.consume(found.id);
      await sleep(TRUST_MS);
    },

    async authenticate(kind, secret) {
      const asked = performance.now();
      const known = trusted.get(kind + secret);
      if (known && asked < known.until) return known.principal;
      const found = await credentials.findLive(kind, secret);
      if (!found) return undefined;
      const principal = { userId: found.user_id, userName: found.user_name, keyId: kind === "key" ? found.id : null };
      trusted.set(kind + secret, { principal, until: asked + TRUST_MS });
      return principal;
    },
  };
}
