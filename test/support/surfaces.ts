import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { accountsPart } from "../../src/app/accounts.ts";
import { serve } from "../../src/app/server.ts";
import { siteOf } from "../../src/app/site.ts";
import { testApp, testEnv } from "./app.ts";
import { built } from "./build.ts";
import { runCli } from "./cli.ts";

export type Vigia = Awaited<ReturnType<typeof startVigia>>;

/**
 * One installation with its server running in this process, and a way in through each surface. Give `env` a scripted
 * model to use `chat`. Calls are the operator's, unless made through `as(name)`.
 */
export async function startVigia(env = testEnv(), { host = "127.0.0.1", sync = false } = {}) {
  const app = await testApp(env);
  /** The warnings and bugs that the server logged, and apart from them its lines for requests. */
  const log: string[] = [];
  const requestLog: string[] = [];
  const { port } = await serve(app, {
    ...siteOf(app, { host, port: 0 }),
    sync,
    log: (line) => (JSON.parse(line).level === "info" ? requestLog : log).push(line),
  });
  const url = `http://127.0.0.1:${port}`;
  const accounts = await app.use(accountsPart);

  async function as(name: string) {
    const user = await accounts.ensureUser(name);
    const { key } = await accounts.createKey(user.id, "test");
    const authorization = `Bearer ${key}`;

    /** GET, or POST when there is `json` or a `body`. */
    async function api(path: string, { json, ...init }: RequestInit & { json?: unknown } = {}) {
      const body = json === undefined ? init.body : JSON.stringify(json);
      const headers = {
        authorization,
        ...(json === undefined ? {} : { "content-type": "application/json" }),
        ...init.headers,
      };
      const response = await fetch(url + path, { method: body === undefined ? "GET" : "POST", ...init, body, headers });
      const text = await response.text();
      const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
      return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
    }

    return {
      key,
      userId: user.id,
      api,
      /** Sends one message, in a new conversation unless one is named, and returns the Turn. */
      async chat(message: Record<string, unknown>, conversationId?: string) {
        const id = conversationId ?? (await api("/chat/conversations", { json: {} })).body.id;
        const { status, body } = await api(`/chat/conversations/${id}/messages`, {
          json: { web: false, cve: false, ...message },
        });
        return { ...body, httpStatus: status, conversationId: id };
      },
      mcpOverHttp: (era: Era = "modern") =>
        connect(
          new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers: { authorization } } }),
          era,
        ),
      signInLink: async () => `${url}/sign-in?token=${await accounts.createSignInToken(user.id)}`,
    };
  }

  async function connect(transport, era: Era) {
    const client = await connectMcp(transport, era);
    app.onClose(client.close);
    return client;
  }

  return {
    ...(await as("operator")),
    as,
    app,
    env,
    url,
    log,
    requestLog,
    cli: (...args: string[]) => runCli(args, env),
    mcpOverStdio: async (era: Era = "modern", { cwd = env.VIGIA_HOME, overrides = {} } = {}) =>
      connect(
        new StdioClientTransport({
          command: process.execPath,
          args: [join(await built(), "vigia.js"), "mcp"],
          env: { ...env, ...overrides },
          cwd,
        }),
        era,
      ),
    close: () => app.close(),
  };
}

type Era = "modern" | "legacy";

async function connectMcp(transport, era: Era) {
  const versionNegotiation = era === "modern" ? { mode: { pin: "2026-07-28" } } : undefined;
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation });
  await client.connect(transport);
  return {
    client,
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
    async call(name: string, args: Record<string, unknown>) {
      const result = await client.callTool({ name, arguments: args });
      return { text: result.content[0].text as string, isError: result.isError === true, result };
    },
    close: () => client.close(),
  };
}
