import type { Caller, Grants } from "../core/tool.ts";

/** On the CLI, the API and MCP, a call is itself the user's request and so needs no other grant. */
export function directGrants(tools: readonly { name: string }[]): Grants {
  return { tools: new Set(tools.map(({ name }) => name)), urls: "any-public", files: "own-uploads" };
}

export function directCaller(userId: string, tools: readonly { name: string }[], signal: AbortSignal): Caller {
  return { userId, signal, grants: directGrants(tools) };
}
