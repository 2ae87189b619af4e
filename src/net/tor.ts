import type { Socket } from "node:net";
import { unescape as decodePercents } from "node:querystring";
import { SocksClient } from "socks";
import { SECOND_MS } from "../core/limits.ts";
import type { Message } from "../core/message.ts";
import { explanationOf, type Failure, invalidInput, unavailable } from "../core/problem.ts";
import { torMessages as messages } from "./messages.ts";
import { connectionsOver, openSocket } from "./sockets.ts";
import { type Upstream, upstream } from "./upstream.ts";

export interface TorProxy {
  host: string;
  port: number;
  userId?: string;
  password?: string;
}

/** The rule of a failure to get a circuit, as opposed to an index that was reached and answered badly. */
export const NO_TOR_ROUTE = "no_tor_route";

const SOCKS_PORT = 9050;
const PROXY_CONNECT_MS = 3 * SECOND_MS;
// A Tor that has no network still accepts connections, and then says nothing for two minutes.
const CIRCUIT_MS = 20 * SECOND_MS;

export function parseTorProxy(address: string, setting: string): TorProxy {
  const url = URL.parse(address.includes("://") ? address : `socks5h://${address}`);
  if (!url?.hostname || !["socks5h:", "socks5:"].includes(url.protocol)) {
    throw invalidInput(messages.invalid_proxy({ setting, port: SOCKS_PORT }));
  }
  const login = { userId: decodePercents(url.username), password: decodePercents(url.password) };
  return { host: url.hostname.replace(/[[\]]/g, ""), port: Number(url.port) || SOCKS_PORT, ...(url.username && login) };
}

/** A client for one index, through Tor. Like any upstream it cannot leave its origin, whose name only Tor resolves. */
export function torUpstream(address: string, proxy: TorProxy, circuitMs = CIRCUIT_MS): Upstream {
  return upstream(
    address,
    connectionsOver((host, port) => openCircuit(proxy, { host, port }, circuitMs)),
  );
}

/** Whether something listens on the SOCKS port, which does not prove a route. */
export async function isListening({ host, port }: TorProxy): Promise<boolean> {
  const socket = await openSocket({ host, port }, PROXY_CONNECT_MS).catch(() => undefined);
  return socket?.destroy() !== undefined;
}

async function openCircuit(
  proxy: TorProxy,
  destination: { host: string; port: number },
  timeout: number,
): Promise<Socket> {
  const place = `${proxy.host}:${proxy.port}`;
  const socket = await openSocket({ host: proxy.host, port: proxy.port }, PROXY_CONNECT_MS).catch(() => {
    throw noRoute(messages.not_listening({ proxy: place }));
  });
  try {
    const options = { command: "connect", destination, existing_socket: socket, timeout } as const;
    return (await SocksClient.createConnection({ ...options, proxy: { ...proxy, type: 5 } })).socket;
  } catch (error) {
    socket.destroy();
    throw noRoute(messages.no_circuit({ proxy: place, cause: explanationOf(error) }));
  }
}

function noRoute(message: Message): Failure {
  return unavailable(message, { rule: NO_TOR_ROUTE });
}
