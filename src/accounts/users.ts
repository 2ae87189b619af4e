import { randomUUID } from "node:crypto";
import { invalidInput, notFound } from "../core/problem.ts";
import type { UserDb } from "../store/user-db.ts";
import { messages } from "./messages.ts";

export interface User {
  id: string;
  name: string;
  created_at: string;
  disabled_at: string | null;
}

export interface Users {
  list(): Promise<User[]>;
  /** Throws `not_found`. */
  named(name: string): Promise<User>;
  /** Makes the user if the name is new. */
  ensure(name: string): Promise<User>;
  setDisabled(id: string, disabled: boolean): Promise<void>;
}

const USER_NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._@+-]{0,79}$/u;

export function createUsers(userDb: UserDb): Users {
  const db = userDb.withTables<{ users: User }>();

  async function named(name: string): Promise<User> {
    const user = await db.selectFrom("users").selectAll().where("name", "=", canonical(name)).executeTakeFirst();
    if (!user) throw notFound(messages.unknown_user({ name }));
    return user;
  }

  return {
    list: () => db.selectFrom("users").selectAll().orderBy("name").execute(),
    named,
    async ensure(name) {
      if (!USER_NAME.test(canonical(name))) throw invalidInput(messages.invalid_user_name());
      await db
        .insertInto("users")
        .values({ id: randomUUID(), name: canonical(name), created_at: new Date().toISOString(), disabled_at: null })
        .onConflict((conflict) => conflict.column("name").doNothing())
        .execute();
      return named(name);
    },
    async setDisabled(id, disabled) {
      const disabledAt = disabled ? new Date().toISOString() : null;
      await db.updateTable("users").set({ disabled_at: disabledAt }).where("id", "=", id).execute();
    },
  };
}

/** "Ana" and "ana" are one person. */
function canonical(name: string): string {
  return name.trim().normalize("NFC").toLowerCase();
}
