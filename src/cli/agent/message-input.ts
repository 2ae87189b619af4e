import { appendFile, mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type Keyboard, LINE_BREAK, type Typed } from "./keyboard.ts";

const RECALLED_MESSAGES = 500;

interface Prompts {
  first: string;
  further: string;
}

/** Reads messages of one line or many, and recalls earlier ones, from earlier runs too. */
export class MessageInput {
  readonly #keyboard: Keyboard;
  readonly #historyPath: string;
  readonly #complete: (line: string) => string[];
  #history: string[] | undefined;

  /** The history is plain text, with one message a line. */
  constructor(keyboard: Keyboard, historyPath: string, complete: (line: string) => string[]) {
    this.#keyboard = keyboard;
    this.#historyPath = historyPath;
    this.#complete = complete;
  }

  /** A line that ends in a backslash goes on in the next. */
  async read(prompts: Prompts, signal: AbortSignal): Promise<Typed> {
    this.#history ??= await this.#loadHistory();
    let message = "";
    for (;;) {
      const prompt = message === "" ? prompts.first : prompts.further;
      const typed = await this.#keyboard.readLine({ prompt, signal, history: this.#history, complete: this.#complete });
      if (typed.ended === "eof") return typed;
      message += typed.text;
      if (typed.ended === "interrupt") return { ended: "interrupt", text: message };
      if (!message.endsWith("\\")) break;
      message = message.slice(0, -1) + LINE_BREAK;
    }
    await this.#remember(message);
    return { ended: "enter", text: message.replaceAll(LINE_BREAK, "\n").trim() };
  }

  async #loadHistory(): Promise<string[]> {
    const saved = await readFile(this.#historyPath, "utf8").catch(() => "");
    return saved.split("\n").filter(Boolean).slice(-RECALLED_MESSAGES).reverse();
  }

  /** As in a shell, a message that starts with a space is left out. */
  async #remember(message: string): Promise<void> {
    if (!/^\S/.test(message) || message === this.#history?.[0]) return;
    this.#history?.unshift(message);
    try {
      await mkdir(dirname(this.#historyPath), { recursive: true, mode: 0o700 });
      await appendFile(this.#historyPath, `${message}\n`, { mode: 0o600 });
    } catch {
      // Not being able to recall a message is no reason to refuse it.
    }
  }
}
