import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { accountsPart } from "../../app/accounts.ts";
import { serve } from "../../app/server.ts";
import { shutdownGraceMs, siteOf } from "../../app/site.ts";
import { printable } from "../../core/text.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import { VERSION } from "../../core/version.ts";
import { signInLink } from "../../server/sign-in.ts";
import type { Cli } from "../cli.ts";

export default function serveCommand(command: Command, cli: Cli): void {
  command
    .option("--port <port>", "default: 7341")
    .option("--host <address>", "default: 127.0.0.1")
    .option("--no-sync", "leave the mirrors as they are")
    .action(async (options: { sync: boolean }) => {
      // Most of a server's code runs too seldom for V8 to compile it unasked, and a model's first token waits for it.
      setFlagsFromString("--always-sparkplug");
      const stopped = once(cli.signal(), "abort");
      const { url, port, drain } = await serve(cli.app, { ...siteOf(cli.app, options), sync: options.sync, log });
      const token = await (await cli.app.use(accountsPart)).createSignInToken(OPERATOR_ID);
      cli.report({ url, port, sign_in_url: signInLink(url, token) }, ({ sign_in_url }, { bold, dim }) =>
        [
          `vigia ${VERSION} is listening on ${url}`,
          `Sign in: ${bold(sign_in_url)}`,
          dim("The link works once; `vigia sign-in` prints another. For the API and MCP: vigia keys create NAME"),
        ].join("\n"),
      );
      await stopped;
      await drain(shutdownGraceMs(cli.app));
    });
}

/** JSON for a log collector. A person at a terminal gets the sync's notices as the sentences that they are. */
function log(line: string): void {
  const entry: { level: string; msg: string } | undefined = process.stderr.isTTY ? JSON.parse(line) : undefined;
  process.stderr.write(entry?.level === "warn" ? `${printable(entry.msg)}\n` : line);
}
