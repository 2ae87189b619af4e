import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { SECOND_MS } from "../core/limits.ts";
import { explanationOf, invalidInput, systemCode, unavailable } from "../core/problem.ts";
import { lingerAfterEarlyReply } from "./linger.ts";
import { messages } from "./messages.ts";
import { createRouter, type RouterParts } from "./router.ts";
import { siteUrl } from "./site.ts";

export interface RunningServer {
  url: string;
  port: number;
  /** Takes no new connection, and gives the requests under way that long to end. */
  drain(graceMs: number): Promise<void>;
  close(): Promise<void>;
}

/** Longer than a proxy keeps an idle connection, so that it never sends on one that we have just closed. */
const KEEP_ALIVE_MS = 75 * SECOND_MS;
const IDLE_SWEEP_MS = 50;

export async function startServer(parts: RouterParts, port: number): Promise<RunningServer> {
  let closed: Promise<unknown> | undefined;
  const checkReady = (): Promise<void> =>
    closed ? Promise.reject(unavailable(messages.stopping())) : parts.checkReady();
  // Hono's own clean-up waits only half a second for the rest of a refused body.
  const respond = getRequestListener(createRouter({ ...parts, checkReady }).fetch, { autoCleanupIncoming: false });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    if (request.method !== "GET") lingerAfterEarlyReply(request, response);
    void respond(request, response);
  });
  const boundPort = await listen(server, parts.site.host, port);

  async function drain(graceMs: number): Promise<void> {
    closed ??= once(server.close(), "close");
    // A kept-alive connection becomes idle only when its reply ends.
    const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
    const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
    await closed;
    clearInterval(sweep);
    clearTimeout(deadline);
  }

  return { url: siteUrl(parts.site, boundPort), port: boundPort, drain, close: () => drain(0) };
}

async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    throw invalidInput(
      systemCode(error) === "EADDRINUSE"
        ? messages.port_in_use({ port })
        : messages.cannot_listen({ host, port, cause: explanationOf(error) }),
    );
  }
}
