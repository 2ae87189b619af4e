import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import type { Accounts } from "../accounts/accounts.ts";
import { MIB } from "../core/limits.ts";
import { invalidInput, messageOf, notFound, type Problem, systemCode, toProblem } from "../core/problem.ts";
import { authenticate } from "./authenticate.ts";
import { readJson } from "./body.ts";
import { errorResponse } from "./errors.ts";
import { openApiDocument } from "./openapi.ts";
import { type HttpContext, jsonResponse, type Route } from "./route.ts";
import { signIn } from "./sign-in.ts";
import { checkHostAndOrigin, type Site, siteUrl } from "./site.ts";
import { PAGE_PATHS, webApp } from "./web-app.ts";

export interface ServerOptions {
  site: Site;
  port: number;
  accounts: Accounts;
  routes: readonly Route[];
  webAppFolder: string;
  /** Told of each error that is our own bug. */
  onBug(error: unknown): void;
}

export interface RunningServer {
  url: string;
  port: number;
  close(): Promise<void>;
}

type Handler = (http: HttpContext) => Promise<Response>;

const DEFAULT_BODY_BYTES = MIB;

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const listener = getRequestListener(createRouter(options).fetch);
  const server = createServer((request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    void listener(request, response);
  });
  const port = await listen(server, options.site.host, options.port);
  return {
    url: siteUrl(options.site, port),
    port,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

function createRouter({
  site,
  accounts,
  routes,
  webAppFolder,
  onBug,
}: ServerOptions): Hono<{ Bindings: HttpContext["env"] }> {
  /** Every handler is wrapped in this, so none can be reached without the Host and Origin checks. */
  function guarded(handler: Handler, reply: (problem: Problem) => Response = errorResponse): Handler {
    return async (http) => {
      try {
        checkHostAndOrigin(site, http.env.incoming.headers);
        return await handler(http);
      } catch (error) {
        const problem = toProblem(error);
        if (problem.code === "internal") onBug(error);
        return reply(problem);
      }
    };
  }

  const router = new Hono<{ Bindings: HttpContext["env"] }>();
  for (const route of routes) {
    router.on(
      route.method,
      route.path,
      guarded((http) => serveRoute(accounts, route, http), route.errorResponse),
    );
  }
  let document: unknown;
  const app = webApp(webAppFolder);
  const open: [string, Handler][] = [
    ["/healthz", async () => jsonResponse({ status: "ok" })],
    [
      "/openapi.json",
      async () => {
        document ??= openApiDocument(routes);
        return jsonResponse(document);
      },
    ],
    ["/sign-in", (http) => signIn(accounts, site, http)],
    ["/assets/:name", app.asset],
    ...PAGE_PATHS.map((path): [string, Handler] => [path, app.page]),
  ];
  for (const [path, handler] of open) router.get(path, guarded(handler));
  router.notFound(guarded(() => Promise.reject(notFound("There is no such route. /openapi.json lists them."))));
  return router;
}

async function serveRoute(accounts: Accounts, route: Route, http: HttpContext): Promise<Response> {
  const { incoming, outgoing } = http.env;
  const gone = new AbortController();
  outgoing.on("close", () => {
    if (!outgoing.writableFinished) gone.abort();
  });
  return route.handle({
    http,
    principal: await authenticate(accounts, incoming, route.keyOnly ?? false),
    signal: gone.signal,
    param: (name) => http.req.param(name) ?? "",
    json: (maxBytes = DEFAULT_BODY_BYTES) => readJson(incoming, maxBytes),
  });
}

async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    throw invalidInput(
      systemCode(error) === "EADDRINUSE"
        ? `Port ${port} is in use, perhaps by another vigia. Choose another with --port.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check --host and --port.`,
    );
  }
}
