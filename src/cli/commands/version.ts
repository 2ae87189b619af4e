import type { Command } from "commander";
import { VERSION } from "../../core/version.ts";
import type { Cli } from "../cli.ts";

export default function version(command: Command, cli: Cli): void {
  command.action(() => cli.report({ version: VERSION, node: process.versions.node }, () => `vigia ${VERSION}`));
}
