import { Command, CommanderError } from "commander";
import { createApp } from "../app/app.ts";
import type { Environment } from "../app/settings.ts";
import { nearest } from "../core/nearest.ts";
import { invalidInput, toProblem } from "../core/problem.ts";
import { printable } from "../core/text.ts";
import { type Cli, createCli, toJson } from "./cli.ts";
import { COMMANDS, loadAgent, overview } from "./commands.ts";
import { exitStatusOf } from "./exit.ts";

/** Runs one command line and returns its exit status. */
export async function main(argv: string[], env: Environment, assets: string): Promise<number> {
  const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const json = options.includes("--json");
  let cli: Cli | undefined;
  try {
    cli = createCli(createApp(env, assets), json);
    await dispatch(withAliases(argv), cli);
    return cli.exitStatus;
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return 0;
    const error = thrown instanceof CommanderError ? usageFailure(thrown, argv) : thrown;
    const problem = toProblem(error);
    if (json) process.stdout.write(`${toJson({ error: problem })}\n`);
    else process.stderr.write(`vigia: ${printable(problem.message)}\n`);
    if (problem.code === "internal" && error instanceof Error)
      process.stderr.write(`${printable(error.stack ?? "")}\n`);
    return exitStatusOf(problem);
  } finally {
    await cli?.app.close();
  }
}

/** `--json` may come first, and help and version have several spellings. */
function withAliases(argv: string[]): string[] {
  const [first, second, ...rest] = argv;
  if (first === "--json" && second !== undefined && COMMANDS.has(second)) return [second, first, ...rest];
  if (first === "--version" || first === "-V") return ["version", ...argv.slice(1)];
  if (first === "help") return second !== undefined && COMMANDS.has(second) ? [second, ...rest, "--help"] : ["--help"];
  return argv;
}

async function dispatch(argv: string[], cli: Cli): Promise<void> {
  const [name = "", ...args] = argv;
  const entry = COMMANDS.get(name);
  if (!entry) refuseTypo(argv);
  const command = new Command(entry ? `vigia ${name}` : "vigia")
    .description(entry?.summary ?? "A security research harness. With no command, it opens the agent.")
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  if (!entry) command.addHelpText("after", overview());
  (await (entry?.load ?? loadAgent)()).default(command, cli);
  command.option("--json", "print JSON alone, errors included");
  await command.parseAsync(entry ? args : argv, { from: "user" });
}

/** A single word close to a command's name is a slip, and should not be sent to a model as a question. */
function refuseTypo([word = ""]: string[]): void {
  const [meant] = /^[a-z][a-z-]+$/i.test(word) ? nearest(word, COMMANDS.keys()) : [];
  if (meant) throw invalidInput(`"${word}" is not a command. Did you mean "vigia ${meant}"? To ask the agent, use -p.`);
}

function usageFailure(error: CommanderError, [name = ""]: string[]): Error {
  const fault = error.code === "commander.help" ? "A subcommand is needed" : error.message.replace(/^error: /, "");
  const help = COMMANDS.has(name) ? `vigia ${name} --help` : "vigia --help";
  return invalidInput(`${fault.replace(/\s*\n\s*/g, " ").replace(/\.$/, "")}. See: ${help}`);
}
