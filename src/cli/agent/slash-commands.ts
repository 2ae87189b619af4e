import { formatDollars } from "../../accounts/money.ts";
import type { Agent } from "../../agent/agent.ts";
import { MODES, type Mode, parseMode } from "../../agent/approval.ts";
import { nearest } from "../../core/nearest.ts";
import { invalidInput } from "../../core/problem.ts";
import { describeAge } from "../../core/source.ts";
import { counted, grouped, printable } from "../../core/text.ts";
import { replyText } from "../../loop/model-messages.ts";
import { contextTokens } from "../../models/tokens.ts";
import { messages } from "../messages.ts";
import { table } from "../views/layout.ts";
import { fitted } from "../views/width.ts";
import { CORRECTION_LINE, hintsAfter, uncheckedView } from "./check-view.ts";
import type { Console } from "./console.ts";
import { MarkdownStream } from "./markdown.ts";
import type { Screen } from "./screen.ts";
import type { Setup } from "./setup.ts";

const LISTED_SESSIONS = 10;
const RECAPPED_TURNS = 2;

export const MODE_SUMMARIES: Record<Mode, string> = {
  plan: "reads and searches, and changes nothing",
  ask: "asks before each edit and each command",
  "auto-edit": "edits in this folder go through; commands still ask",
};

interface SlashCommand {
  argument?: string;
  summary: string;
  /** Returns what to print. */
  run(argument: string, setup: Setup, console: Console): string | Promise<string>;
}

const COMMANDS = new Map<string, SlashCommand>([
  ["/model", { argument: "[NAME]", summary: "List the models, or switch to one", run: model }],
  ["/mode", { argument: "[MODE]", summary: "List the modes, or switch to one", run: mode }],
  ["/cost", { summary: "Show tokens, cost and how full the context is", run: cost }],
  ["/compact", { argument: "[FOCUS]", summary: "Put a summary in place of the history", run: compact }],
  ["/correct", { summary: "Send the last answer's contradictions back to the model", run: correct }],
  ["/unchecked", { summary: "List the values in the last answer that were not checked", run: unchecked }],
  ["/resume", { argument: "[N]", summary: "List this folder's sessions, or go on with one", run: resume }],
  ["/clear", { summary: "Start a new conversation", run: clear }],
  ["/help", { summary: "Show this", run: help }],
]);
const EXITS = ["/exit", "/quit"];

const KEYS = [
  ["\\ then Enter", "A new line. So is Alt-Enter, and a paste keeps its lines"],
  ["Up, Down", "Earlier messages"],
  ["Ctrl-C, Esc", "Interrupt the model or the command"],
];

/** A path such as /etc/hosts starts a message, not a command. */
export function isSlashCommand(text: string): boolean {
  return /^\/[a-z]*(\s|$)/i.test(text);
}

export function completeCommand(line: string): string[] {
  const candidates = line.startsWith("/mode ") ? MODES.map((name) => `/mode ${name}`) : [...COMMANDS.keys(), "/exit"];
  return line.startsWith("/") ? candidates.filter((candidate) => candidate.startsWith(line)) : [];
}

export async function runSlashCommand(text: string, setup: Setup, console: Console): Promise<"exit" | "go_on"> {
  const [word = "", ...rest] = text.split(/\s+/);
  const name = word.toLowerCase();
  if (EXITS.includes(name)) return "exit";
  const command = COMMANDS.get(name);
  if (!command) {
    const [meant] = nearest(name, [...COMMANDS.keys(), ...EXITS]);
    throw invalidInput(messages.unknown_slash_command({ typed: word, meant: meant ?? null }));
  }
  const output = await command.run(rest.join(" "), setup, console);
  if (output !== "") console.screen.line(output);
  return "go_on";
}

/** The last turns of a resumed session, to remind the user where it stood. */
export function recap({ history, sessionId }: Agent, screen: Screen): void {
  const { terminal } = screen;
  screen.line(terminal.dim(`\nResumed ${sessionId}, with ${counted(history.length, "turn")}.`));
  for (const { message, steps } of history.slice(-RECAPPED_TURNS)) {
    const lead = message.correction ? CORRECTION_LINE : `> ${fitted(printable(message.text), terminal.columns - 3)}`;
    screen.line(terminal.dim(`\n${lead}\n`));
    const markdown = new MarkdownStream((text) => screen.write(text), terminal);
    for (const { reply } of steps.slice(-1)) markdown.push(replyText(reply));
    markdown.end();
  }
}

async function model(name: string, { agent, catalogue }: Setup, { screen }: Console): Promise<string> {
  if (name !== "") {
    agent.model = await catalogue.get(name);
    return `The model is now ${printable(agent.model.info.id)}.`;
  }
  const rows = (await catalogue.list()).map(({ id, provider, context_tokens }) => [
    `${id === agent.model.info.id ? "*" : " "} ${printable(id)}`,
    printable(provider),
    context_tokens === null ? "" : `${grouped(context_tokens)} tokens`,
  ]);
  return `${table(rows)}\n${screen.terminal.dim("To switch: /model NAME")}`;
}

function mode(name: string, { agent }: Setup): string {
  if (name === "")
    return table(MODES.map((each) => [`${each === agent.mode ? "*" : " "} ${each}`, MODE_SUMMARIES[each]]));
  agent.mode = parseMode(name);
  return `The mode is now ${agent.mode}: ${MODE_SUMMARIES[agent.mode]}.`;
}

function cost(_: string, { agent }: Setup): string {
  const { usage, model, historyTokens } = agent;
  const hasPrice = usage.cost > 0 || model.info.prices !== null;
  const assumed = model.info.context_tokens === null ? " (assumed)" : "";
  return table([
    ["Tokens", `${grouped(usage.input_tokens)} in, ${grouped(usage.output_tokens)} out`],
    ["Cost", hasPrice ? formatDollars(usage.cost) : "none: no price is set for this model"],
    [
      "History",
      `about ${grouped(historyTokens)} tokens, in a context of ${grouped(contextTokens(model.info))}${assumed}`,
    ],
  ]);
}

async function compact(focus: string, { agent }: Setup, console: Console): Promise<string> {
  const { history, historyTokens } = agent;
  await console.show((watcher, signal) => agent.compact(focus, watcher, signal));
  if (agent.history === history) return "The history was left as it is.";
  return console.screen.terminal.dim(
    `\nCompacted from about ${grouped(historyTokens)} tokens to ${grouped(agent.historyTokens)}.`,
  );
}

async function correct(argument: string, { agent }: Setup, console: Console): Promise<string> {
  if (argument !== "") throw invalidInput(messages.correction_takes_no_text());
  console.screen.line();
  const answer = await console.show((watcher, signal) => agent.correct(watcher, signal));
  return hintsAfter(answer, console.screen.terminal);
}

function unchecked(_: string, { agent }: Setup, { screen }: Console): string {
  return uncheckedView(agent.lastAnswer(), screen.terminal);
}

async function resume(
  choice: string,
  { agent, sessions }: Setup,
  { screen, keyboard, ending }: Console,
): Promise<string> {
  const listed = (await sessions.recent(LISTED_SESSIONS + 1))
    .filter(({ id }) => id !== agent.sessionId)
    .slice(0, LISTED_SESSIONS);
  let chosen = choice;
  if (chosen === "") {
    if (listed.length === 0) return "This folder has no earlier session.";
    const rows = listed.map(({ title, updated_at }, index) => [
      String(index + 1).padStart(2),
      screen.terminal.dim(describeAge(updated_at)),
      fitted(printable(title), screen.terminal.columns - 20),
    ]);
    screen.line(table(rows));
    const typed = await keyboard?.readLine({ prompt: "Which one? [1] ", signal: ending });
    if (typed?.ended !== "enter") return "";
    chosen = typed.text.trim() || "1";
  }
  agent.resume(await sessions.load(listed[Number(chosen) - 1]?.id ?? chosen));
  recap(agent, screen);
  return "";
}

function clear(_: string, { agent }: Setup): string {
  agent.startOver();
  return "This is a new conversation. /resume brings the last one back.";
}

function help(): string {
  const commands = [...COMMANDS].map(([name, { argument = "", summary }]) => [`${name} ${argument}`, summary]);
  return table([...commands, ["/exit, Ctrl-D", "Leave"], [], ...KEYS]);
}
