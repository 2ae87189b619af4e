import { once } from "node:events";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { mcpBackends } from "../../app/mcp.ts";
import { remoteServer } from "../../app/remote.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import { MAX_MESSAGE_BYTES, mcpServer } from "../../mcp/server.ts";
import type { Cli } from "../cli.ts";
import { mcpBridge } from "../mcp-bridge.ts";
import { withAuditOfPaths } from "../mcp-bridged-audit.ts";

export default function mcp(command: Command, cli: Cli): void {
  command
    .option(
      "--root <dir...>",
      "the folders in which analyze_file and dependency_audit may read (default: the current one)",
    )
    .action(async (options: { root?: string[] }) => {
      const { app } = cli;
      const roots = (options.root ?? ["."]).map((root) => resolve(root));
      const remote = remoteServer(app);
      const backend = remote
        ? await withAuditOfPaths(mcpBridge(remote, roots, app.settings.resultChars), app, remote, roots)
        : (await mcpBackends(app, roots))(OPERATOR_ID);

      // The transport drops unanswered requests when its input ends. So it is not told, and we stop once all is idle.
      const input = process.stdin.pipe(new PassThrough(), { end: false });
      const server = serveStdio(() => mcpServer(backend), {
        transport: new StdioServerTransport(input, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
        onerror: (error) => cli.warn(`vigia mcp: ${error.message}`),
      });
      await Promise.race([once(process, "beforeExit"), once(cli.signal(), "abort")]);
      await server.close();
      process.stdin.destroy();
    });
}
