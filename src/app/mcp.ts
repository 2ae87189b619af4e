import { localBackends } from "../mcp/local.ts";
import type { McpBackend } from "../mcp/server.ts";
import type { App } from "./app.ts";
import { guardsOf } from "./guards.ts";
import { mcpTools } from "./tools.ts";

export async function mcpBackends(app: App, roots: readonly string[] | null): Promise<(userId: string) => McpBackend> {
  return localBackends(await mcpTools(app, roots), guardsOf(app), app.settings.resultChars);
}
