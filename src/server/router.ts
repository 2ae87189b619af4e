import { Hono } from "hono";
import type { Accounts, Principal } from "../accounts/accounts.ts";
import { lazy } from "../core/lazy.ts";
import { MIB } from "../core/limits.ts";
import { notFound, type Problem, toProblem } from "../core/problem.ts";
import { authenticate } from "./authenticate.ts";
import { readJson } from "./body.ts";
import { errorResponse } from "./errors.ts";
import { messages } from "./messages.ts";
import type { Exchange, Monitor } from "./monitor.ts";
import { openApiDocument } from "./openapi.ts";
import { type Call, type HttpContext, jsonResponse, type Route } from "./route.ts";
import { signIn } from "./sign-in.ts";
import { checkHostAndOrigin, type Site } from "./site.ts";
import { PAGE_PATHS, type WebApp, webApp } from "./web-app.ts";

export interface RouterParts {
  site: Site;
  accounts: Accounts;
  routes: readonly Route[];
  webAppFolder: string;
  monitor: Monitor;
  /** Rejects while requests cannot be served. */
  checkReady(): Promise<void>;
}

type Handler = (http: HttpContext, exchange: Exchange, gone: AbortController) => Promise<Response>;

const DEFAULT_BODY_BYTES = MIB;
/** nginx's code for a client that left before the reply began. */
const CLIENT_GONE = 499;

export function createRouter(parts: RouterParts): Hono<{ Bindings: HttpContext["env"] }> {
  const router = new Hono<{ Bindings: HttpContext["env"] }>();
  for (const route of parts.routes) {
    router.on(route.method, route.path, guarded(parts, route.path, withCredential(parts, route), route.errorResponse));
  }
  const app = webApp(parts.webAppFolder);
  for (const [path, handler] of openHandlers(parts, app)) router.get(path, guarded(parts, path, handler));
  router.notFound(
    guarded(parts, "(none)", async (http) => {
      if (http.req.method === "GET" && http.req.header("accept")?.startsWith("text/html")) return app.noSuchPage(http);
      throw notFound(messages.no_such_route());
    }),
  );
  return router;
}

/** All that is served without a credential. */
function openHandlers({ accounts, site, routes, checkReady }: RouterParts, app: WebApp): [path: string, Handler][] {
  const document = lazy(async () => openApiDocument(routes));
  return [
    ["/healthz", async () => jsonResponse({ status: "ok" })],
    ["/readyz", () => checkReady().then(() => jsonResponse({ status: "ready" }))],
    ["/openapi.json", async () => jsonResponse(await document())],
    ["/sign-in", (http) => signIn(accounts, site, http)],
    ["/assets/:name", app.asset],
    ...PAGE_PATHS.map((path): [string, Handler] => [path, app.page]),
  ];
}

/** Every handler is wrapped in this, so none can be reached without the Host and Origin checks, or go uncounted. */
function guarded(
  { site, monitor }: RouterParts,
  path: string,
  handler: Handler,
  reply: (problem: Problem) => Response = errorResponse,
): (http: HttpContext) => Promise<Response> {
  return async (http) => {
    const { incoming, outgoing } = http.env;
    const exchange = monitor.begin(incoming, path);
    const gone = new AbortController();
    outgoing.setHeader("x-request-id", exchange.id).setHeader("x-content-type-options", "nosniff");
    outgoing.on("close", () => {
      if (!outgoing.writableFinished) gone.abort();
      monitor.end(exchange, outgoing.headersSent ? outgoing.statusCode : CLIENT_GONE);
    });
    try {
      checkHostAndOrigin(site, incoming.headers);
      return await handler(http, exchange, gone);
    } catch (error) {
      exchange.problem = toProblem(error);
      if (exchange.problem.code === "internal") monitor.bug(error, exchange);
      return reply(exchange.problem);
    }
  };
}

function withCredential({ accounts, site }: RouterParts, route: Route): Handler {
  return async (http, exchange, gone) => {
    // A reply is one user's. Neither a proxy nor the browser's disk may keep it.
    http.env.outgoing.setHeader("cache-control", "no-store");
    const principal = await authenticate(accounts, site, http.env.incoming, route.keyOnly ?? false);
    exchange.userId = principal.userId;
    return route.handle(new RouteCall(http, principal, gone));
  };
}

/** A class, because V8 keeps an object literal's getter, and all that it can reach, until a full collection. */
class RouteCall implements Call {
  readonly http: HttpContext;
  readonly principal: Principal;
  readonly #gone: AbortController;

  constructor(http: HttpContext, principal: Principal, gone: AbortController) {
    this.http = http;
    this.principal = principal;
    this.#gone = gone;
  }

  /** Node makes a signal only when it is first read, and making one costs a tenth of a look-up. */
  get signal(): AbortSignal {
    return this.#gone.signal;
  }

  readonly param = (name: string): string => this.http.req.param(name) ?? "";
  readonly json = (maxBytes = DEFAULT_BODY_BYTES): Promise<unknown> => readJson(this.http.env.incoming, maxBytes);
}
