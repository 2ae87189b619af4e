import { messageOf, toProblem } from "../../core/problem.ts";
import { printable } from "../../core/text.ts";
import { VERSION } from "../../core/version.ts";
import { wrap } from "../views/layout.ts";
import { hintsAfter } from "./check-view.ts";
import type { Console } from "./console.ts";
import type { Keyboard } from "./keyboard.ts";
import { MessageInput } from "./message-input.ts";
import type { Setup } from "./setup.ts";
import { completeCommand, isSlashCommand, MODE_SUMMARIES, recap, runSlashCommand } from "./slash-commands.ts";

/** Reads messages and answers them until the user leaves. */
export async function converse(setup: Setup, console: Console, keyboard: Keyboard, historyPath: string): Promise<void> {
  const { agent } = setup;
  const { screen } = console;
  const { bold, dim, red } = screen.terminal;
  const input = new MessageInput(keyboard, historyPath, completeCommand);
  screen.line(await banner(setup, console));
  if (agent.history.length > 0) recap(agent, screen);

  let wasInterrupted = false;
  while (!console.ending.aborted) {
    screen.line();
    const first = `${agent.mode === "ask" ? "" : dim(`${agent.mode} `)}${bold(">")} `;
    const typed = await input.read({ first, further: dim("… ") }, console.ending);
    if (typed.ended === "eof") break;
    const wantsOut = typed.ended === "interrupt" && typed.text === "";
    if (wantsOut && wasInterrupted) break;
    wasInterrupted = wantsOut;
    if (wantsOut) screen.line(dim("Press Ctrl-C again, or Ctrl-D, to exit."));
    if (typed.ended === "interrupt" || typed.text === "") continue;

    const { text } = typed;
    try {
      if (isSlashCommand(text)) {
        if ((await runSlashCommand(text, setup, console)) === "exit") break;
      } else {
        screen.line();
        const answer = await console.show((watcher, signal) => agent.ask({ text }, watcher, signal));
        const hints = hintsAfter(answer, screen.terminal);
        if (hints !== "") screen.line(hints);
      }
    } catch (error) {
      screen.line(red(wrap(printable(toProblem(error).message), screen.terminal)));
    }
  }
  if (agent.history.length > 0) screen.line(dim(`To go on from here: vigia --resume ${agent.sessionId}`));
}

async function banner(
  { agent, folder, server, engagement }: Setup,
  { screen: { terminal } }: Console,
): Promise<string> {
  const facts: [label: string, value: string | undefined][] = [
    ["model", agent.model.info.id],
    ["mode", `${agent.mode}: ${MODE_SUMMARIES[agent.mode]}`],
    ["folder", folder],
    ["server", server],
    ["engagement", await engagement().then((active) => active?.name, messageOf)],
  ];
  const given = facts.flatMap(([label, value]) => (value === undefined ? [] : [{ label, value }]));
  const width = Math.max(...given.map(({ label }) => label.length)) + 2;
  return [
    `${terminal.bold("vigia")} ${terminal.dim(`${VERSION} · /help for commands and keys`)}`,
    ...given.map(({ label, value }) => wrap(printable(value), terminal, terminal.dim(label.padEnd(width)))),
  ].join("\n");
}
