import { localBackends } from "../mcp/local.ts";
import type { McpBackend } from "../mcp/server.ts";
import type { App } from "./app.ts";
import { guardsOf } from "./guards.ts";
import { toolsOn } from "./tools.ts";

/** `roots` are the folders in which `analyze_file` may read a path: null over HTTP, where it may read none. */
export async function mcpBackends(app: App, roots: readonly string[] | null): Promise<(userId: string) => McpBackend> {
  return localBackends(await toolsOn("mcp", app, roots), guardsOf(app), app.settings.resultChars);
}
