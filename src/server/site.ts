import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { isLoopback } from "../core/loopback.ts";
import { refused } from "../core/problem.ts";
import { messages } from "./messages.ts";

/** The names under which this server may be addressed. */
export interface Site {
  /** What users type, when that is not the listening address. */
  publicUrl: URL | undefined;
  /** The address that it listens on. */
  host: string;
}

/** Whether people on other machines can reach it. */
export function isExposed({ host, publicUrl }: Site): boolean {
  return !isLoopback(host) || publicUrl !== undefined;
}

export function siteUrl({ publicUrl, host }: Site, port: number): string {
  if (publicUrl) return publicUrl.origin;
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : isIP(host) === 6 ? `[${host}]` : host;
  return `http://${name}:${port}`;
}

/**
 * Keeps web pages out. A page can point a name of its own at this machine (DNS rebinding), so `Host` must be one of
 * ours; and it can send requests from its own origin, so an `Origin`, when there is one, must be ours exactly.
 */
export function checkHostAndOrigin(site: Site, { host = "", origin }: IncomingHttpHeaders): void {
  const hostname = /^(\[[0-9a-f:.]+\]|[\w.-]+)(?::\d+)?$/.exec(host.toLowerCase())?.[1] ?? "";
  if (!isOwnName(site, hostname)) {
    throw refused("host_not_allowed", messages.host_not_allowed());
  }
  if (origin === undefined || origin === site.publicUrl?.origin) return;
  // The public name has the one origin above: its plain-HTTP twin could be anyone on the path.
  if (hostname === site.publicUrl?.hostname || origin !== `http://${host.toLowerCase()}`) {
    throw refused("origin_not_allowed", messages.origin_not_allowed());
  }
}

function isOwnName({ publicUrl, host }: Site, hostname: string): boolean {
  if (isLoopback(hostname) || hostname === publicUrl?.hostname || hostname === host.toLowerCase()) return true;
  // Rebinding needs a name. On a network, colleagues and health checks may well use the bare address.
  return !isLoopback(host) && isIP(hostname.replace(/^\[|\]$/g, "")) !== 0;
}
