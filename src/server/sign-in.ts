import { serialize } from "hono/utils/cookie";
import { type Accounts, COOKIE_LIFE_MS } from "../accounts/accounts.ts";
import { SECOND_MS } from "../core/limits.ts";
import { cookieName } from "./authenticate.ts";
import type { HttpContext } from "./route.ts";
import type { Site } from "./site.ts";

export function signInLink(siteUrl: string, token: string): string {
  return `${siteUrl}/sign-in?token=${token}`;
}

/** Swaps the link's token for a cookie. A spent link leads to the app too, which either opens or says how to sign in. */
export async function signIn(accounts: Accounts, site: Site, http: HttpContext): Promise<Response> {
  // Link checkers send HEAD, and must not use the token up.
  const token = http.env.incoming.method === "GET" ? http.req.query("token") : undefined;
  const cookie = token ? await accounts.signIn(token) : undefined;
  const headers = new Headers({ location: "/", "cache-control": "no-store", "referrer-policy": "no-referrer" });
  if (cookie) headers.set("set-cookie", cookieHeader(site, http, cookie, COOKIE_LIFE_MS));
  return new Response(null, { status: 303, headers });
}

export function cookieHeader(site: Site, http: HttpContext, value: string, lifeMs: number): string {
  return serialize(cookieName(http.env.incoming), value, {
    path: "/",
    httpOnly: true,
    sameSite: "Strict",
    secure: site.publicUrl?.protocol === "https:",
    maxAge: lifeMs / SECOND_MS,
  });
}
