import { lookup } from "node:dns/promises";
import { isIP, type Socket } from "node:net";
import { SECOND_MS } from "../core/limits.ts";
import { Failure, refused, unavailable } from "../core/problem.ts";
import { classify } from "./address.ts";
import { checkDestination } from "./destination.ts";
import { destinationMessages, messages } from "./messages.ts";
import type { Reply } from "./reply.ts";
import { connectionsOver, openSocket } from "./sockets.ts";
import { PATIENT_DIAL, upstream } from "./upstream.ts";

/** The client for addresses that anyone may have chosen. It reaches public hosts only, and sends no cookies. */
export interface Pages {
  /** One request. A redirect is handed back, so that its target is checked like any other URL. */
  get(url: URL, signal: AbortSignal): Promise<Reply>;
}

/** What lies below the address check. Tests replace this, and never the check. */
interface Wire {
  resolve(host: string): Promise<string[]>;
  dial(addresses: string[], port: number): Promise<Socket>;
}

const CONNECT_MS = 10 * SECOND_MS;

const HEADERS = {
  accept: "text/html, application/xhtml+xml, text/*;q=0.9, application/json;q=0.9, application/xml;q=0.9",
  "accept-encoding": "gzip, br",
};

const SYSTEM_WIRE: Wire = {
  resolve: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  dial(addresses, port) {
    const answers = addresses.map((address) => ({ address, family: isIP(address) }));
    return openSocket(
      {
        // Node tries several addresses in turn only when they come from a look-up, so it is given one to make.
        host: "checked.invalid",
        lookup: (_host, _options, done) => setImmediate(done, null, answers),
        ...PATIENT_DIAL,
        port,
      },
      CONNECT_MS,
    );
  },
};

/** Stands where the client would, under VIGIA_OFFLINE=1. */
export const OFFLINE_PAGES: Pages = {
  get: () => Promise.reject(unavailable(messages.reader_offline(), { rule: "offline" })),
};

export function pagesClient({ hasProxy }: { hasProxy: boolean }, wire = SYSTEM_WIRE): Pages {
  const pool = connectionsOver(async (host, port) => wire.dial(onlyPublic(host, await wire.resolve(host)), port));
  return {
    async get(url, signal) {
      checkDestination(url);
      try {
        return await upstream(url.origin, pool).request(url.pathname + url.search, { signal, headers: HEADERS });
      } catch (error) {
        if (!hasProxy || !(error instanceof Failure) || error.rule !== "unreachable") throw error;
        throw unavailable(messages.proxy_unsupported({ cause: error.explanation }), {
          rule: "proxy_unsupported",
          cause: error,
        });
      }
    },
  };
}

/** One bad answer refuses them all. The address itself is not told, as it would map the operator's network. */
function onlyPublic(host: string, addresses: string[]): string[] {
  if (addresses.length === 0) throw unavailable(messages.no_address({ host }), { rule: "unreachable" });
  const kind = addresses.map(classify).find((found) => found !== "public");
  if (kind === undefined) return addresses;
  throw refused("private_address", destinationMessages.private_address({ host, kind }));
}
