import type { Command } from "commander";
import { usesRemoteServer } from "../app/remote.ts";
import type { Cli } from "./cli.ts";

/** For a command that a team's server has no route for, so that nobody takes its effect for a change to that server. */
export function worksOnLocalData(command: Command, cli: Cli): void {
  command.hook("preAction", () => {
    if (usesRemoteServer(cli.app)) cli.warn("This works on the local data. For the team's server, run it there.");
  });
}
