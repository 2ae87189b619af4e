import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

const HOST_UNREACHABLE = 4;

/**
 * Stands in for Tor's SOCKS port. `routes` maps a host name to a loopback port, and nothing else can be reached.
 * With "silent" it behaves like a Tor without a network. `asked` holds each destination, and whether it came as a name.
 */
export async function fakeSocks(routes: Record<string, number> | "silent") {
  const asked: string[] = [];
  const sockets = new Set<Socket>();
  const server = createServer((client) => {
    sockets.add(client.on("error", () => {}));
    client.once("data", () => {
      client.write(Buffer.from([5, 0]));
      client.once("data", (request) => {
        const host = request[3] === 3 ? request.subarray(5, -2).toString() : "(an address)";
        asked.push(host);
        if (routes === "silent") return;
        const answer = (status: number) => Buffer.from([5, status, 0, 1, 0, 0, 0, 0, 0, 0]);
        if (!routes[host]) return void client.end(answer(HOST_UNREACHABLE));
        client.write(answer(0));
        client.pipe(connect(routes[host], "127.0.0.1").on("error", () => client.destroy())).pipe(client);
      });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `socks5h://127.0.0.1:${server.address().port}`,
    asked,
    close() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
