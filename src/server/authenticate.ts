import type { IncomingMessage } from "node:http";
import type { Accounts, Principal } from "../accounts/accounts.ts";
import type { Message } from "../core/message.ts";
import { Failure, refused } from "../core/problem.ts";
import { cookieOf } from "./cookie.ts";
import { messages } from "./messages.ts";
import type { Site } from "./site.ts";

/** A credential is required on loopback too: other users and programs of the machine can reach it. */
export async function authenticate(
  accounts: Accounts,
  site: Site,
  request: IncomingMessage,
  keyOnly: boolean,
): Promise<Principal> {
  const { authorization, "x-api-key": apiKey, origin } = request.headers;
  // A client may send both headers, one of them holding a placeholder.
  const keys = [/^bearer +(\S+)/i.exec(authorization ?? "")?.[1], apiKey].filter((key) => typeof key === "string");
  for (const key of keys) {
    const principal = await accounts.authenticate("key", key);
    if (principal) return principal;
  }
  if (keys.length > 0) throw unauthorized(messages.key_unknown());

  const cookie = keyOnly ? undefined : cookieOf(site, request);
  const principal = cookie === undefined ? undefined : await accounts.authenticate("cookie", cookie);
  if (!principal) throw unauthorized(messages.key_missing());
  // SameSite does not tell one port of localhost from another. An Origin that is present has been checked already.
  const isRead = request.method === "GET" || request.method === "HEAD";
  const sender = request.headers["sec-fetch-site"];
  if (isRead ? sender === "same-site" || sender === "cross-site" : origin === undefined) {
    throw refused("origin_required", messages.cookie_outside_app());
  }
  return principal;
}

function unauthorized(message: Message): Failure {
  return new Failure("unauthorized", message);
}
