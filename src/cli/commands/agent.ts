import type { Command } from "commander";
import { invalidInput } from "../../core/problem.ts";
import type { Cli } from "../cli.ts";
import { messages } from "../messages.ts";

interface Options {
  print?: string | true;
  mode?: string;
  model?: string;
  resume?: string | true;
  correct?: true;
}

export default function agent(command: Command, cli: Cli): void {
  command
    .argument("[question...]", "answer this once and exit; piped input goes with it")
    .option("-p, --print [text]", "the same, for any text")
    .option("--mode <mode>", "plan, ask (the default) or auto-edit")
    .option("--model <name>", "one of those that `vigia models` lists")
    .option("-r, --resume [id]", "go on with this folder's last session, or with that one")
    .option("--correct", "send that session's last contradictions back to the model, and exit")
    .action(async (words: string[], { print, correct, ...options }: Options) => {
      const question = [typeof print === "string" ? print : "", ...words].join(" ").trim();
      if (correct && question !== "") throw invalidInput(messages.correction_takes_no_text());
      const isSession = !correct && question === "" && print === undefined && process.stdin.isTTY;
      if (isSession && (cli.json || !process.stdout.isTTY)) {
        throw invalidInput(messages.terminal_missing());
      }
      const { answerOnce, correctOnce, openSession } = await import("../agent/start.ts");
      if (correct) return correctOnce(cli, options);
      await (isSession ? openSession(cli, options) : answerOnce(cli, question, options));
    });
}
