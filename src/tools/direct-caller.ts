import type { Caller } from "../core/tool.ts";

/** A caller on the CLI, the API or MCP, where the call is itself the user's request and so needs no other grant. */
export function directCaller(userId: string, tools: readonly { name: string }[], signal: AbortSignal): Caller {
  return {
    userId,
    signal,
    grants: { tools: new Set(tools.map(({ name }) => name)), urls: "any-public", files: "own-uploads" },
  };
}
