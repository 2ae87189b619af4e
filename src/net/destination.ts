import { isIP } from "node:net";
import { refused } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { destinationMessages as messages } from "./messages.ts";

const WEB_PORTS = ["", "80", "443"];
const LOCAL_SUFFIXES = [".localhost", ".localdomain", ".local", ".internal", ".home.arpa"];

/** The host without the final dots that DNS ignores. */
export function hostOf(url: URL): string {
  let end = url.hostname.length;
  while (url.hostname[end - 1] === ".") end--;
  return url.hostname.slice(0, end);
}

export function isOnion(url: URL): boolean {
  return hostOf(url).endsWith(".onion");
}

/** Refuses, before any look-up, a URL that cannot be that of a public web page. */
export function checkDestination(url: URL): void {
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw refused("scheme", messages.scheme({ scheme: excerpt(url.protocol, 20) }));
  }
  if (isOnion(url)) {
    throw refused("onion_address", messages.onion_address());
  }
  if (url.username || url.password) {
    throw refused("url_credentials", messages.credentials());
  }
  const host = hostOf(url);
  // The URL parser has already turned forms such as 2130706433 and 0x7f.1 into dotted addresses.
  if (host.startsWith("[") || isIP(host) !== 0) {
    throw refused("ip_literal", messages.ip_literal());
  }
  if (!WEB_PORTS.includes(url.port)) {
    throw refused("port", messages.port({ port: Number(url.port) }));
  }
  if (!host.includes(".") || LOCAL_SUFFIXES.some((suffix) => `.${host}`.endsWith(suffix))) {
    throw refused("private_address", messages.local_name({ host }));
  }
}
