import { createMcpHandler } from "@modelcontextprotocol/server";
import * as z from "zod";
import { MAX_MESSAGE_BYTES, type McpBackend, mcpServer } from "../../mcp/server.ts";
import type { Route } from "../route.ts";

const JsonRpc = z.looseObject({ jsonrpc: z.literal("2.0") });

/** Streamable HTTP with no state between requests, for clients of both eras of the protocol. */
export function mcpRoutes(backendFor: (userId: string) => McpBackend): Route[] {
  const handler = createMcpHandler(({ authInfo }) => mcpServer(backendFor(userOf(authInfo))), { legacy: "stateless" });
  const notAllowed = (method: "GET" | "DELETE"): Route => ({
    method,
    path: "/mcp",
    summary: "Not offered: this MCP server keeps no state between requests",
    keyOnly: true,
    response: [],
    status: 405,
    handle: async () => new Response(null, { status: 405, headers: { allow: "POST" } }),
  });
  return [
    {
      method: "POST",
      path: "/mcp",
      summary: "Model Context Protocol",
      keyOnly: true,
      body: JsonRpc,
      response: ["application/json", "text/event-stream"],
      otherReplies: { 202: "A notification was accepted", "4XX": "A JSON-RPC error, or an Error of vigia's" },
      async handle({ http, principal, json }) {
        // The key itself stays here.
        const authInfo = { token: "", clientId: principal.userId, scopes: [] };
        return handler.fetch(http.req.raw, { authInfo, parsedBody: await json(MAX_MESSAGE_BYTES) });
      },
    },
    notAllowed("GET"),
    notAllowed("DELETE"),
  ];
}

function userOf(authInfo: { clientId: string } | undefined): string {
  if (!authInfo) throw new Error("an MCP request arrived without its user");
  return authInfo.clientId;
}
