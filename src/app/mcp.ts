import { localBackends } from "../mcp/local.ts";
import type { McpBackend } from "../mcp/server.ts";
import type { App } from "./app.ts";
import { guardsOf } from "./guards.ts";
import { withObstacles } from "./obstacles.ts";
import { toolsOn } from "./tools.ts";

/** `roots` are the folders in which `analyze_file` may read a path: null over HTTP, where it may read none. */
export async function mcpBackends(app: App, roots: readonly string[] | null): Promise<(userId: string) => McpBackend> {
  const backendFor = localBackends(await toolsOn("mcp", app, roots), guardsOf(app), app.settings.resultChars);
  return (userId) => {
    const { list, call } = backendFor(userId);
    return { list: async (signal) => ({ tools: await withObstacles(app, (await list(signal)).tools) }), call };
  };
}
