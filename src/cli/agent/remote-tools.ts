import type { AuditToolFor } from "../../agent/tools/audit.ts";
import type { RemoteServer } from "../../app/remote.ts";
import type { ToolNameOn } from "../../app/tools.ts";
import { auditRemotely } from "../../audit/remote.ts";
import { isRecord } from "../../core/input.ts";
import type { Tool } from "../../core/tool.ts";
import { discover } from "../../inventory/discover.ts";
import { diskTree } from "../../inventory/disk-tree.ts";
import type { ResearchTool } from "../../tools/outputs.ts";
import { type Remote, remoteClient } from "../remote.ts";

type Request = (remote: Remote, input: Record<string, unknown>) => Promise<unknown>;

const REQUESTS: Record<ToolNameOn<"agent">, Request> = {
  web_search: (remote, input) => remote.post("/v1/web/search", input),
  cve_lookup: (remote, { id }) => remote.get(`/v1/cve/${encodeURIComponent(String(id))}`),
  kb_search: (remote, input) => remote.get("/v1/kb/search", input),
  kb_read: (remote, { id, ...query }) => remote.get(`/v1/kb/${encodeURIComponent(String(id))}`, query),
};

/** The same tool, answered by a team's server, which applies its own rate limit. */
export function onServer(tool: ResearchTool<ToolNameOn<"agent">>, server: RemoteServer): Tool {
  const request = REQUESTS[tool.name];
  return {
    ...tool,
    rateLimit: undefined,
    run: (input, { signal }) => request(remoteClient(server, signal), isRecord(input) ? input : {}),
  };
}

export function auditOnServer(toolFor: AuditToolFor, server: RemoteServer): AuditToolFor {
  return (resolve) => ({
    ...toolFor(resolve),
    async run(input, { signal }) {
      const remote = remoteClient(server, signal);
      const { path, purls } = input as { path?: string; purls?: string[] };
      if (!path) return remote.post("/v1/audit", { purls });
      return auditRemotely(remote, await discover(diskTree(resolve), [await resolve(path)]), { purls });
    },
  });
}
