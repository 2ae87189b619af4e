import { Command, CommanderError } from "commander";
import { createApp } from "../app/app.ts";
import type { Environment } from "../app/settings.ts";
import { verbatim } from "../core/message.ts";
import { invalidInput, type Problem, toProblem } from "../core/problem.ts";
import { printable } from "../core/text.ts";
import { asHomeFailure } from "../store/home.ts";
import { type Cli, createCli, toJson } from "./cli.ts";
import { COMMANDS, loadAgent, overview, refuseTypo } from "./commands.ts";
import { exitStatusOf } from "./exit.ts";
import { messages } from "./messages.ts";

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
    const problem = toProblem(cli ? asHomeFailure(cli.app.settings.home, error) : error);
    if (json) process.stdout.write(`${toJson(await jsonError(problem))}\n`);
    else process.stderr.write(`vigia: ${printable(problem.message)}\n`);
    if (problem.code === "internal" && error instanceof Error)
      process.stderr.write(`${printable(error.stack ?? "")}\n`);
    return exitStatusOf(problem);
  } finally {
    await cli?.app.close();
  }
}

/** The body that the API gives for the same failure, with the wait that it would put in a header. */
async function jsonError(problem: Problem): Promise<object> {
  const { errorBody } = await import("../server/errors.ts");
  return { error: { ...errorBody(problem).error, ...problem } };
}

/** `--json` may come first, and help and version have several spellings. */
function withAliases(argv: string[]): string[] {
  const [first, second, ...rest] = argv;
  if (first === "--json" && second !== undefined && COMMANDS.has(second)) return [second, first, ...rest];
  if (first === "--version" || first === "-V" || first === "-v") return ["version", ...argv.slice(1)];
  if (first === "help") return second !== undefined && COMMANDS.has(second) ? [second, ...rest, "--help"] : ["--help"];
  return argv;
}

async function dispatch(argv: string[], cli: Cli): Promise<void> {
  const [name = "", ...args] = argv;
  const entry = COMMANDS.get(name);
  // Before the options are read, as those of the command that was meant would be refused first.
  if (!entry) refuseTypo(name);
  const command = new Command(entry ? `vigia ${name}` : "vigia")
    .description(entry?.summary ?? "A security research harness. With no command, it opens the agent.")
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  if (!entry) {
    command.addHelpText("after", overview()).hook("preAction", () => {
      if (command.opts().print === undefined) refuseTypo(command.args[0] ?? "");
    });
  }
  (await (entry?.load ?? loadAgent)()).default(command, cli);
  for (const each of [command, ...command.commands]) each.option("--json", "print JSON alone, errors included");
  await command.parseAsync(entry ? args : argv, { from: "user" });
}

function usageFailure(error: CommanderError, [name = ""]: string[]): Error {
  const fault = error.message.replace(/^error: |\.$/g, "").replace(/\s*\n\s*/g, " ");
  const cause = error.code === "commander.help" ? messages.subcommand_missing() : verbatim(fault);
  return invalidInput(messages.bad_usage({ cause, command: COMMANDS.has(name) ? name : null }));
}
