import { type Accounts, createAccounts } from "../accounts/accounts.ts";
import type { App } from "./app.ts";

export async function accountsPart(app: App): Promise<Accounts> {
  return createAccounts(await app.userDb());
}
