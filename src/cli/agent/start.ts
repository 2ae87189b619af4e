import type { Agent, Watcher } from "../../agent/agent.ts";
import { invalidInput } from "../../core/problem.ts";
import type { Answer } from "../../loop/answer.ts";
import type { Cli } from "../cli.ts";
import { EXIT, exitStatusOf } from "../exit.ts";
import { messages } from "../messages.ts";
import { hintsAfter } from "./check-view.ts";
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
  await runOnce(cli, options, (agent, watcher, signal) =>
    agent.ask(messageFrom(question, piped, agent.model.info, cli.warn), watcher, signal),
  );
}

export function correctOnce(cli: Cli, options: AgentOptions): Promise<void> {
  return runOnce(cli, { resume: true, ...options }, (agent, watcher, signal) => agent.correct(watcher, signal));
}

async function runOnce(
  cli: Cli,
  options: AgentOptions,
  run: (agent: Agent, watcher: Watcher, signal: AbortSignal) => Promise<Answer>,
): Promise<void> {
  const console = new Console(cli, "once");
  try {
    const { agent } = await console.ready(setUpAgent(cli.app, options, console));
    const answer = await console.show((watcher, signal) => run(agent, watcher, signal));
    const hints = hintsAfter(answer, console.screen.terminal, agent.sessionId);
    if (hints !== "" && !cli.json) console.screen.line(hints);
    if (cli.json) cli.report({ ...answer, session_id: agent.sessionId }, () => "");
    if (answer.error) cli.exitStatus = exitStatusOf(answer.error);
    if (answer.stop_reason === "cancelled") cli.exitStatus = EXIT.interrupted;
  } finally {
    console.close();
  }
}
