import type { IncomingMessage } from "node:http";
import { parse, serialize } from "hono/utils/cookie";
import { SECOND_MS } from "../core/limits.ts";
import type { Site } from "./site.ts";

export function cookieOf(site: Site, request: IncomingMessage): string | undefined {
  const name = cookieName(site, request);
  return parse(request.headers.cookie ?? "", name)[name];
}

export function cookieHeader(site: Site, request: IncomingMessage, value: string, lifeMs: number): string {
  return serialize(cookieName(site, request), value, {
    path: "/",
    httpOnly: true,
    sameSite: "Strict",
    secure: isSecure(site),
    maxAge: lifeMs / SECOND_MS,
  });
}

/**
 * Cookies are shared among the ports of a host, so two servers on one machine need two names. Behind a proxy, `Host` may
 * hold each replica's own port. The prefix keeps a neighbouring subdomain from planting a sign-in of its choice.
 */
function cookieName(site: Site, { headers }: IncomingMessage): string {
  const port = /:(\d+)$/.exec(site.publicUrl?.host ?? headers.host ?? "")?.[1];
  return `${isSecure(site) ? "__Host-" : ""}vigia_${port ?? "session"}`;
}

function isSecure({ publicUrl }: Site): boolean {
  return publicUrl?.protocol === "https:";
}
