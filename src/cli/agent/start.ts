import { invalidInput } from "../../core/problem.ts";
import type { Cli } from "../cli.ts";
import { EXIT, exitStatusOf } from "../exit.ts";
import { messages } from "../messages.ts";
import { Console } from "./console.ts";
import { messageFrom, readPipedInput } from "./piped-input.ts";
import { converse } from "./repl.ts";
import { type AgentOptions, setUpAgent } from "./setup.ts";

export async function openSession(cli: Cli, options: AgentOptions): Promise<void> {
  const console = new Console(cli, "session");
  try {
    if (!console.keyboard) throw new Error("a session was opened without a terminal");
    const setup = await console.ready(setUpAgent(cli.app, options, console));
    await converse(setup, console, console.keyboard, cli.app.path("agent", "history"));
  } finally {
    console.close();
  }
}

export async function answerOnce(cli: Cli, question: string, options: AgentOptions): Promise<void> {
  const piped = await readPipedInput(cli.warn);
  if (question === "" && piped === "") {
    throw invalidInput(messages.question_missing());
  }
  const console = new Console(cli, "once");
  try {
    const { agent } = await console.ready(setUpAgent(cli.app, options, console));
    const message = messageFrom(question, piped, agent.model.info, cli.warn);
    const answer = await console.show((watcher, signal) => agent.ask(message, watcher, signal));
    if (cli.json) cli.report({ ...answer, session_id: agent.sessionId }, () => "");
    if (answer.error) cli.exitStatus = exitStatusOf(answer.error);
    if (answer.stop_reason === "cancelled") cli.exitStatus = EXIT.interrupted;
  } finally {
    console.close();
  }
}
