import type { Dispatcher } from "undici";
import { lazy } from "../core/lazy.ts";
import { SECOND_MS } from "../core/limits.ts";
import { unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { connectionFailure, type Reply, redirectTarget, toReply } from "./reply.ts";

/** A client for one configured origin, which may be private. No path and no redirect takes it to another. */
export interface Upstream {
  /** The configured address without credentials, fit to show. */
  readonly url: string;
  /** `path` is appended to the address. Rejects with `unavailable` when nothing answers; any HTTP status is a reply. */
  request(path: string, options: UpstreamRequest): Promise<Reply>;
}

export interface UpstreamRequest {
  signal: AbortSignal;
  method?: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Record<string, string | undefined>;
  headers?: Record<string, string | undefined>;
  json?: unknown;
  body?: string | Uint8Array | NodeJS.ReadableStream;
  /** The longest silence, before the headers or within the body. */
  idleMs?: number;
  /** Within the origin, and for GET only. */
  followRedirects?: boolean;
}

/** The connection pool that all upstreams share. */
export type Connections = () => Promise<Dispatcher>;

export interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

const USER_AGENT = "vigia (self-hosted security research harness)";

const DEFAULT_IDLE_MS = 30 * SECOND_MS;
const MAX_REDIRECTS = 5;

/** Node gives up each of a host's addresses after 250 ms, which is less than a round trip to another continent. */
export const PATIENT_DIAL = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2 * SECOND_MS } as const;

/** undici is loaded with the first request, so that a command that makes none does not wait for it. */
export function connections({ httpProxy, httpsProxy, noProxy }: ProxySettings): Connections {
  return lazy(async () => {
    const { EnvHttpProxyAgent } = await import("./undici.ts");
    return new EnvHttpProxyAgent({
      httpProxy: proxyUrl(httpProxy, "HTTP_PROXY"),
      httpsProxy: proxyUrl(httpsProxy, "HTTPS_PROXY"),
      // A proxy would look for a loopback address on its own machine.
      noProxy: noProxy === "*" ? "*" : `localhost,127.0.0.1,[::1],${noProxy}`,
      // Proxies commonly allow a tunnel to port 443 alone, so plain HTTP is handed to them as it is.
      proxyTunnel: false,
      connect: PATIENT_DIAL,
    });
  });
}

/** Takes what curl takes: "proxy.example:3128" too. The value is not repeated in the error, as it may hold a password. */
function proxyUrl(value: string, variable: string): string {
  if (value === "") return "";
  // Names are always left to a SOCKS proxy, which is what the "h" asks for.
  const url = URL.parse(value.includes("://") ? value.replace(/^socks5h:/i, "socks5:") : `http://${value}`);
  if (url && ["http:", "https:", "socks5:"].includes(url.protocol)) return url.href;
  throw unavailable(messages.invalid_proxy({ setting: variable }));
}

export function upstream(address: string, pool: Connections): Upstream {
  const base = new URL(address);
  const basic = base.username && `${decodeURIComponent(base.username)}:${decodeURIComponent(base.password)}`;
  const url = base.origin + base.pathname.replace(/\/+$/, "");

  async function send(target: URL, options: UpstreamRequest): Promise<Reply> {
    if (target.origin !== base.origin) {
      throw unavailable(messages.redirected_off_site({ host: base.host, target: target.host }));
    }
    const { signal, json, idleMs = DEFAULT_IDLE_MS } = options;
    const body = json === undefined ? options.body : JSON.stringify(json);
    try {
      const response = await (await pool()).request({
        origin: target.origin,
        path: target.pathname + target.search,
        method: options.method ?? (body === undefined ? "GET" : "POST"),
        headers: {
          "user-agent": USER_AGENT,
          // Content networks take a request without it for a robot's.
          accept: "*/*",
          authorization: basic ? `Basic ${Buffer.from(basic).toString("base64")}` : undefined,
          "content-type": json === undefined ? undefined : "application/json",
          ...options.headers,
        },
        body: body as Dispatcher.RequestOptions["body"],
        signal,
        headersTimeout: idleMs,
        bodyTimeout: idleMs,
      });
      return toReply(response, base.host, signal);
    } catch (error) {
      throw connectionFailure(error, base.host, signal);
    }
  }

  return {
    url,
    async request(path, options) {
      let target = new URL(path === "" ? base.origin + base.pathname : url + path);
      for (const [name, value] of Object.entries(options.query ?? {})) {
        if (value !== undefined) target.searchParams.set(name, value);
      }
      // Some servers do not read "+" as a space; a literal plus is already %2B.
      if (options.query) target.search = target.search.replaceAll("+", "%20");
      for (let hops = 0; ; hops++) {
        const reply = await send(target, options);
        const next = options.followRedirects ? redirectTarget(reply) : undefined;
        const location = next === undefined ? null : URL.parse(next, target.href);
        if (!location) return reply;
        reply.discard();
        if (hops === MAX_REDIRECTS)
          throw unavailable(messages.too_many_redirects({ host: base.host, max: MAX_REDIRECTS }));
        target = location;
      }
    },
  };
}

/** Stands where a built-in address would, under VIGIA_OFFLINE=1. */
export function offlineUpstream(address: string): Upstream {
  const message = messages.offline({ host: new URL(address).host });
  return { url: address, request: () => Promise.reject(unavailable(message, { rule: "offline" })) };
}
