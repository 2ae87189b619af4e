import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const CTRL_C = "\x03";
const ESCAPE = "\x1b";
const ALT_ENTER = "\x1b\r";
const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
const MARK_PASTES = "\x1b[?2004h";
const STOP_MARKING_PASTES = "\x1b[?2004l";

/** Stands for a line break while text is being edited, because readline edits one line. */
export const LINE_BREAK = "↵";

/** A pause this long means that someone has stopped typing. */
const QUIET_MS = 400;

export type Typed = { ended: "enter" | "interrupt"; text: string } | { ended: "eof" };

interface LineOptions {
  prompt: string;
  signal: AbortSignal;
  /** Newest first. */
  history?: readonly string[];
  /** Escape does what Ctrl-C does. */
  escapes?: boolean;
  complete?(line: string): string[];
}

/** Holds the terminal in raw mode, so that it alone decides which question a keystroke answers. */
export class Keyboard {
  /** Called for Ctrl-C or Escape while no line is being read. */
  onInterrupt: () => void = () => {};
  readonly #input: NodeJS.ReadStream;
  readonly #output: NodeJS.WriteStream;
  #typed = "";
  #editor: PassThrough | undefined;
  #isPasting = false;
  #escapes = false;

  constructor(input: NodeJS.ReadStream, output: NodeJS.WriteStream) {
    this.#input = input;
    this.#output = output;
    this.#hold(true);
    input.setEncoding("utf8").on("data", this.#receive);
  }

  close(): void {
    this.#input.off("data", this.#receive).pause();
    this.#hold(false);
  }

  /** Drops what was typed ahead and waits for the typing to stop, so that none of it can answer the next question. */
  async discardTyping(): Promise<void> {
    while (this.#typed !== "") {
      this.#typed = "";
      await sleep(QUIET_MS);
    }
  }

  /** An abort ends it as "eof". */
  readLine({ prompt, signal, history = [], escapes = false, complete }: LineOptions): Promise<Typed> {
    if (signal.aborted) return Promise.resolve({ ended: "eof" });
    const editor = new PassThrough();
    const readline = createInterface({
      input: editor,
      output: this.#output,
      terminal: true,
      prompt,
      signal,
      history: [...history],
      historySize: history.length + 1,
      completer: (line: string) => [complete?.(line) ?? [], line],
    });
    return new Promise((resolve) => {
      let typed: Typed = { ended: "eof" };
      const end = (result: Typed): void => {
        typed = result;
        readline.close();
      };
      readline.on("line", (text) => end({ ended: "enter", text }));
      readline.on("SIGINT", () => {
        readline.write(null, { ctrl: true, name: "e" });
        end({ ended: "interrupt", text: readline.line });
      });
      readline.on("SIGTSTP", () => {
        this.#suspend();
        readline.prompt(true);
      });
      readline.on("close", () => {
        this.#editor = undefined;
        if (typed.ended !== "enter") this.#output.write("\n");
        resolve(typed);
      });
      readline.prompt();
      this.#editor = editor;
      this.#escapes = escapes;
      this.#feed();
    });
  }

  readonly #receive = (chunk: string): void => {
    const keys = this.#withPastesFlattened(chunk.replaceAll("\r\n", "\r"));
    if (!this.#editor && (keys.includes(CTRL_C) || keys === ESCAPE)) {
      this.#typed = "";
      this.onInterrupt();
      return;
    }
    this.#typed += keys === ESCAPE && this.#escapes ? CTRL_C : keys.replaceAll(ALT_ENTER, "\\\r");
    this.#feed();
  };

  /** A pasted line break does not press Enter, and a pasted control character presses nothing. */
  #withPastesFlattened(chunk: string): string {
    let keys = "";
    for (const piece of chunk.split(new RegExp(`(${ESCAPE}\\[20[01]~)`))) {
      if (piece === PASTE_START || piece === PASTE_END) this.#isPasting = piece === PASTE_START;
      else keys += this.#isPasting ? piece.replace(/[\r\n]/g, LINE_BREAK).replace(/(?!\t)\p{Cc}/gu, "") : piece;
    }
    return keys;
  }

  /** Hands the editor what was typed up to the end of one line, and keeps the rest for the next. */
  #feed(): void {
    const editor = this.#editor;
    if (!editor || this.#typed === "") return;
    const end = this.#typed.search(new RegExp(`[\r\n${CTRL_C}]`));
    const keys = end < 0 ? this.#typed : this.#typed.slice(0, end + 1);
    this.#typed = this.#typed.slice(keys.length);
    if (end >= 0) this.#editor = undefined;
    editor.write(keys);
  }

  #suspend(): void {
    this.#hold(false);
    process.kill(process.pid, "SIGTSTP");
    this.#hold(true);
  }

  #hold(isHeld: boolean): void {
    this.#input.setRawMode(isHeld);
    this.#output.write(isHeld ? MARK_PASTES : STOP_MARKING_PASTES);
  }
}
