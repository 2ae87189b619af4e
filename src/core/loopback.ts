import { isIPv4 } from "node:net";

/** Takes a host as it is written in a URL, or as an address to listen on. */
export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || host === "[::1]" || (isIPv4(host) && host.startsWith("127."));
}
