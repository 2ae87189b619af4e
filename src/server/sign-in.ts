import { type Accounts, COOKIE_LIFE_MS } from "../accounts/accounts.ts";
import { cookieHeader } from "./cookie.ts";
import type { HttpContext } from "./route.ts";
import type { Site } from "./site.ts";

/** How Slack, Teams, Discord, Telegram, Mattermost, WhatsApp and iMessage name themselves when they preview a link. */
const PREVIEWER = /bot[-/)]|preview|whatsapp\/|facebookexternalhit/i;

export function signInLink(siteUrl: string, token: string): string {
  return `${siteUrl}/sign-in?token=${token}`;
}

/** Swaps the link's token for a cookie. A spent link leads to the app too, which either opens or says how to sign in. */
export async function signIn(accounts: Accounts, site: Site, http: HttpContext): Promise<Response> {
  const { incoming } = http.env;
  // Link checkers, and the chat that the link was sent through, must not use the token up.
  const isVisit = incoming.method === "GET" && !PREVIEWER.test(incoming.headers["user-agent"] ?? "");
  const token = isVisit ? http.req.query("token") : undefined;
  const cookie = token ? await accounts.signIn(token) : undefined;
  const headers = new Headers({ location: "/", "cache-control": "no-store", "referrer-policy": "no-referrer" });
  if (cookie) headers.set("set-cookie", cookieHeader(site, incoming, cookie, COOKIE_LIFE_MS));
  return new Response(null, { status: 303, headers });
}
