import type { Command } from "commander";
import { removeLogin } from "../../app/remote.ts";
import type { Cli } from "../cli.ts";

export default function logout(command: Command, cli: Cli): void {
  command.action(() => {
    cli.report({ logged_out: removeLogin(cli.app) }, ({ logged_out }) =>
      logged_out
        ? "Logged out. The key is gone from this machine, and stays valid until it is revoked."
        : "You were not logged in.",
    );
    if (cli.app.settings.variable("VIGIA_URL")) cli.warn("VIGIA_URL is still set. Unset it to use local data.");
  });
}
