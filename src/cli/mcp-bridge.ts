import { basename } from "node:path";
import { type CallToolResult, type ListToolsResult, ProtocolError } from "@modelcontextprotocol/server";
import type { RemoteServer } from "../app/remote.ts";
import { failedResult } from "../core/failed-result.ts";
import { isRecord } from "../core/input.ts";
import { tryParseJson } from "../core/json.ts";
import { MINUTE_MS } from "../core/limits.ts";
import { invalidInput, unavailable } from "../core/problem.ts";
import { callResult } from "../mcp/local.ts";
import { MAX_MESSAGE_BYTES, type McpBackend } from "../mcp/server.ts";
import { openInRoots } from "../research/files/local-file.ts";
import type { ToolName } from "../tools/outputs.ts";
import { messages } from "./messages.ts";
import { replyFailure } from "./remote.ts";

const ANALYZE_FILE: ToolName = "analyze_file";

/** Base64 takes four bytes for three. */
const MAX_FILE_BYTES = MAX_MESSAGE_BYTES * 0.7;

/** Passes a stdio client's requests on to the /mcp of a team's server. */
export function mcpBridge({ site, key }: RemoteServer, roots: readonly string[], resultChars: number): McpBackend {
  async function ask<Result>(method: string, params: object, signal: AbortSignal): Promise<Result> {
    const reply = await site.request("/mcp", {
      json: { jsonrpc: "2.0", id: 1, method, params },
      headers: { authorization: `Bearer ${key}`, accept: "application/json, text/event-stream" },
      idleMs: 2 * MINUTE_MS,
      signal,
    });
    if (!reply.ok) throw await replyFailure(site.url, reply);
    const text = await reply.text(MAX_MESSAGE_BYTES);
    // Our server answers with JSON, or with one event that holds it on one line.
    const message = tryParseJson(/^data: ?(\{.*)$/m.exec(text)?.[1] ?? text);
    if (isRecord(message) && isRecord(message.result)) return message.result as Result;
    if (isRecord(message) && isRecord(message.error))
      throw new ProtocolError(Number(message.error.code), String(message.error.message));
    throw unavailable(messages.not_mcp_server({ url: site.url }));
  }

  return {
    async list(signal) {
      const { tools } = await ask<ListToolsResult>("tools/list", {}, signal);
      const path = { type: "string", description: `A file on this machine, inside ${roots.join(", ")}` };
      for (const { name, inputSchema } of tools) {
        if (name === ANALYZE_FILE) inputSchema.properties = { ...inputSchema.properties, path };
      }
      return { tools };
    },
    async call(name, args, signal) {
      try {
        const sent = name === ANALYZE_FILE ? await withFileContent(args, roots) : args;
        return await ask<CallToolResult>("tools/call", { name, arguments: sent }, signal);
      } catch (error) {
        if (error instanceof ProtocolError) throw error;
        return callResult(failedResult(name, error, resultChars));
      }
    },
  };
}

/** A path means nothing to the server, so the file goes in its place. */
async function withFileContent(
  { path, ...others }: Record<string, unknown>,
  roots: readonly string[],
): Promise<object> {
  if (typeof path !== "string") return others;
  const { handle, size = 0 } = await openInRoots(path, roots);
  try {
    if (size > MAX_FILE_BYTES) {
      throw invalidInput(messages.too_large_for_mcp({ max_bytes: MAX_FILE_BYTES }), "too_large");
    }
    return { ...others, name: basename(path), content_base64: (await handle.readFile()).toString("base64") };
  } finally {
    await handle.close();
  }
}
