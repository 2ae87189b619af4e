import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { connections, upstream } from "../../src/net/upstream.ts";

/** A server on a free loopback port. `requests` holds the method and path of each request that it got. */
export async function listen(handler: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** A loopback port that was free a moment ago, and on which nothing listens. */
export async function freePort(): Promise<number> {
  const server = await listen(() => {});
  await server.close();
  return server.port;
}

const pool = connections({ httpProxy: "", httpsProxy: "", noProxy: "" });

export const upstreamAt = (url: string) => upstream(url, pool);
