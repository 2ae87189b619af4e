import type { Command } from "commander";
import { accountsPart } from "../../app/accounts.ts";
import { siteOf } from "../../app/site.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import { signInLink } from "../../server/sign-in.ts";
import { siteUrl } from "../../server/site.ts";
import type { Cli } from "../cli.ts";
import { worksOnLocalData } from "../local-only.ts";

export default function signIn(command: Command, cli: Cli): void {
  worksOnLocalData(command, cli);
  command
    .option("--user <name>", "whom it signs in; a new name makes the user", OPERATOR_ID)
    .option("--port <port>", "as given to vigia serve")
    .option("--host <address>", "as given to vigia serve")
    .action(async (options: { user: string }) => {
      const { site, port } = siteOf(cli.app, options);
      const accounts = await cli.app.use(accountsPart);
      const user = await accounts.ensureUser(options.user);
      const link = signInLink(siteUrl(site, port), await accounts.createSignInToken(user.id));
      cli.report({ user: user.name, sign_in_url: link }, () => link);
      if (!cli.json) cli.warn(`It signs in ${user.name}, once, within a day.`);
    });
}
