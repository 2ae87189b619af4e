import type { Command } from "commander";
import { accountsPart } from "../../app/accounts.ts";
import { OPERATOR_ID } from "../../core/tool.ts";
import type { Cli } from "../cli.ts";
import { worksOnLocalData } from "../local-only.ts";
import { table } from "../views/layout.ts";

export default function keys(command: Command, cli: Cli): void {
  worksOnLocalData(command, cli);

  command
    .command("create <name>")
    .description("make a key, which is shown this once")
    .option("--user <name>", "whose it is; a new name makes the user", OPERATOR_ID)
    .action(async (name: string, options: { user: string }) => {
      const accounts = await cli.app.use(accountsPart);
      const user = await accounts.ensureUser(options.user);
      const { id, key } = await accounts.createKey(user.id, name);
      // The key alone on standard output, so that KEY=$(vigia keys create ci) works.
      cli.report({ id, key, user: user.name }, () => key);
      if (!cli.json) cli.warn(`Made ${id} for ${user.name}. Keep the key now: it is not shown again.`);
    });

  command
    .command("list", { isDefault: true })
    .description("list the keys")
    .option("--user <name>", "only this user's")
    .action(async (options: { user?: string }) => {
      const accounts = await cli.app.use(accountsPart);
      const data = await accounts.listKeys(options.user && (await accounts.userNamed(options.user)).id);
      cli.report({ data, total: data.length }, (list, terminal) => {
        if (list.total === 0) return "There are no keys. Make one with: vigia keys create NAME";
        const rows = list.data.map(({ id, name, user, hint, created_at, revoked_at }) => [
          ...[id, name, user, `…${hint}`, created_at.slice(0, 10)],
          revoked_at?.slice(0, 10) ?? "",
        ]);
        return table([["ID", "NAME", "USER", "KEY", "MADE", "REVOKED"], ...rows], terminal);
      });
    });

  command
    .command("revoke <id>")
    .description("end a key, at once")
    .action(async (id: string) => {
      await (await cli.app.use(accountsPart)).revokeKey(id);
      cli.report({ id, revoked: true }, () => `Revoked ${id}.`);
    });
}
