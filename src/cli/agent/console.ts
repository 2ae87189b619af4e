import type { Watcher } from "../../agent/agent.ts";
import type { Approver } from "../../agent/approval.ts";
import type { Answer } from "../../loop/answer.ts";
import type { Cli } from "../cli.ts";
import { EXIT } from "../exit.ts";
import { terminalOf } from "../terminal.ts";
import { askApproval } from "./approval-prompt.ts";
import { Keyboard } from "./keyboard.ts";
import { RunView } from "./run-view.ts";
import { Screen } from "./screen.ts";

const ENDING_SIGNALS = ["SIGTERM", "SIGHUP"] as const;

/** The agent's side of the terminal: where runs are shown, who is asked, and what interrupts them. */
export class Console {
  /** For all but the answer. */
  readonly screen: Screen;
  readonly view: RunView;
  /** Null where nobody could see a question or answer it. */
  readonly keyboard: Keyboard | null;
  readonly #ending = new AbortController();
  #turn: AbortController | undefined;
  #isReady = false;

  /** Answering once, it keeps standard output for the answer alone. */
  constructor(cli: Cli, use: "session" | "once") {
    const { settings } = cli.app;
    const screenOf = (stream: NodeJS.WriteStream): Screen =>
      new Screen(stream, terminalOf(stream, settings), stream.isTTY === true && settings.variable("TERM") !== "dumb");
    const stream = use === "session" ? process.stdout : process.stderr;
    this.screen = screenOf(stream);
    this.view = new RunView(use === "session" ? this.screen : cli.json ? null : screenOf(process.stdout), this.screen);
    this.keyboard = process.stdin.isTTY && stream.isTTY ? new Keyboard(process.stdin, stream) : null;
    if (this.keyboard) {
      this.keyboard.onInterrupt = this.#interrupt;
      // A terminal that has gone away fails every read and write.
      process.stdin.on("end", this.#end).on("error", this.#end);
    }
    process.on("SIGINT", this.#interrupt);
    for (const name of ENDING_SIGNALS) process.on(name, this.#end);
  }

  /** Aborts when the agent has to exit. */
  get ending(): AbortSignal {
    return this.#ending.signal;
  }

  get approver(): Approver | null {
    const { keyboard, screen, view } = this;
    if (!keyboard) return null;
    return async (request, signal) => {
      const approval = await askApproval(request, keyboard, screen, signal);
      view.onAnswered(request);
      return approval;
    };
  }

  /** Finding and loading a model can take a minute. There is nothing to save yet, so Ctrl-C exits at once. */
  async ready<T>(settingUp: Promise<T>): Promise<T> {
    const result = await settingUp;
    this.#isReady = true;
    return result;
  }

  /** Shows one run, which Ctrl-C interrupts. */
  async show(run: (watcher: Watcher, signal: AbortSignal) => Promise<Answer>): Promise<Answer> {
    this.ending.throwIfAborted();
    this.#turn = new AbortController();
    this.view.begin();
    let answer: Answer | undefined;
    try {
      answer = await run(this.view, this.#turn.signal);
      return answer;
    } finally {
      this.#turn = undefined;
      this.view.end(answer);
    }
  }

  close(): void {
    this.keyboard?.close();
    process.off("SIGINT", this.#interrupt);
    for (const name of ENDING_SIGNALS) process.off(name, this.#end);
  }

  readonly #interrupt = (): void => {
    this.#turn?.abort();
    if (this.#isReady) return;
    this.close();
    process.exit(EXIT.interrupted);
  };

  readonly #end = (): void => {
    this.#ending.abort();
    this.#turn?.abort();
  };
}
