import type { IncomingMessage } from "node:http";
import type { Accounts, Principal } from "../accounts/accounts.ts";
import { Failure, refused } from "../core/problem.ts";
import { cookieOf } from "./cookie.ts";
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
  if (keys.length > 0)
    throw unauthorized("That key is not known, or was revoked. Make one with: vigia keys create NAME");

  const cookie = keyOnly ? undefined : cookieOf(site, request);
  const principal = cookie === undefined ? undefined : await accounts.authenticate("cookie", cookie);
  if (!principal) {
    throw unauthorized("Send a key in Authorization: Bearer or x-api-key. Make one with: vigia keys create NAME");
  }
  // SameSite does not tell one port of localhost from another. An Origin that is present has been checked already.
  const isRead = request.method === "GET" || request.method === "HEAD";
  const sender = request.headers["sec-fetch-site"];
  if (isRead ? sender === "same-site" || sender === "cross-site" : origin === undefined) {
    throw refused("origin_required", "The sign-in cookie works only from the web app itself. Programs use a key.");
  }
  return principal;
}

function unauthorized(message: string): Failure {
  return new Failure("unauthorized", message);
}
