import type { App } from "../app/app.ts";
import { auditPart, discoverInRoots } from "../app/audit.ts";
import { guardsOf } from "../app/guards.ts";
import type { RemoteServer } from "../app/remote.ts";
import { auditRemotely } from "../audit/remote.ts";
import { invalidInput } from "../core/problem.ts";
import { OPERATOR_ID, type Tool } from "../core/tool.ts";
import { localBackends } from "../mcp/local.ts";
import type { McpBackend } from "../mcp/server.ts";
import { describePathArgument } from "../tools/dependency-audit.ts";
import { messages } from "../tools/dependency-audit-messages.ts";
import { remoteClient } from "./remote.ts";

/**
 * Adds `path` to the dependency_audit of a team's server. The files are found here and their text is checked there. The
 * result is worded here, because only this side knows what it could not read.
 */
export async function withAuditOfPaths(
  bridge: McpBackend,
  app: App,
  server: RemoteServer,
  roots: readonly string[],
): Promise<McpBackend> {
  const tool: Tool = {
    ...(await app.use(auditPart)).tools.mcp(roots),
    async run(input, { signal }) {
      const { path, ...others } = input as { path: string };
      if (Object.values(others).some(isGiven)) throw invalidInput(messages.one_source());
      return auditRemotely(remoteClient(server, signal), await discoverInRoots(path, roots), {});
    },
  };
  const local = localBackends([tool], guardsOf(app), app.settings.resultChars)(OPERATOR_ID);

  return {
    async list(signal) {
      const listed = await bridge.list(signal);
      const schema = listed.tools.find(({ name }) => name === tool.name)?.inputSchema;
      const path = { type: "string", description: describePathArgument(roots) };
      if (schema) schema.properties = { ...schema.properties, path };
      return listed;
    },
    call(name, args, signal) {
      if (name !== tool.name) return bridge.call(name, args, signal);
      const { path, ...others } = args;
      return isGiven(path) ? local.call(name, args, signal) : bridge.call(name, others, signal);
    },
  };
}

/** Models fill the arguments that they do not use with null, blank text or an empty list. */
function isGiven(value: unknown): boolean {
  return String(value ?? "").trim() !== "";
}
