import type { Command } from "commander";
import { OPERATOR_ID } from "../../core/tool.ts";
import { VERSION } from "../../core/version.ts";
import type { Cli } from "../cli.ts";
import { identify } from "../identity.ts";

export default function whoami(command: Command, cli: Cli): void {
  command.action(async () => {
    const remote = cli.remote();
    if (remote) {
      cli.report(await identify(remote), ({ user, server, version }) => `${user} on ${server} (vigia ${version})`);
      return;
    }
    const local = { server: null, user: OPERATOR_ID, operator: true, version: VERSION, home: cli.app.settings.home };
    cli.report(local, ({ home }) => `Not logged in to a server: the data in ${home} is used.`);
  });
}
