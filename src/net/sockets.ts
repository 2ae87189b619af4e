import { once } from "node:events";
import { connect, type Socket, type TcpNetConnectOpts } from "node:net";
import { lazy } from "../core/lazy.ts";
import type { Connections } from "./upstream.ts";

/** Node's own limit is 16 KB, which the cookies and security policy of some large sites exceed. */
const MAX_HEADER_BYTES = 256 * 1024;

/**
 * Connections over the sockets that `open` gives, with TLS on top for https, and never through a web proxy. None is
 * used twice, so `open` decides on every request.
 */
export function connectionsOver(open: (host: string, port: number) => Promise<Socket>): Connections {
  return lazy(async () => {
    const { Agent, buildConnector } = (await import("undici")).default;
    // A resumed session would tell a site that two users' visits came from one client.
    const secure = buildConnector({ maxCachedSessions: 0 });
    return new Agent({
      pipelining: 0,
      maxHeaderSize: MAX_HEADER_BYTES,
      connect(options, done) {
        const isSecure = options.protocol === "https:";
        open(options.hostname, Number(options.port) || (isSecure ? 443 : 80))
          .then((socket) => (isSecure ? secure({ ...options, httpSocket: socket }, done) : done(null, socket)))
          .catch((error: Error) => done(error, null));
      },
    });
  });
}

export async function openSocket(options: TcpNetConnectOpts, timeoutMs: number): Promise<Socket> {
  const socket = connect(options);
  const timer = setTimeout(() => socket.destroy(connectTimeout()), timeoutMs);
  try {
    await once(socket, "connect");
    return socket;
  } finally {
    clearTimeout(timer);
  }
}

/** With undici's code for the same failure, so that both are worded alike. */
function connectTimeout(): Error {
  return Object.assign(new Error("Connect timeout"), { code: "UND_ERR_CONNECT_TIMEOUT" });
}
