import { stripVTControlCharacters } from "node:util";
import { SECOND_MS } from "../../core/limits.ts";
import { printable } from "../../core/text.ts";
import type { Terminal } from "../terminal.ts";
import { fitted } from "../views/width.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;
const CLEAR_LINE = "\r\x1b[2K";
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

/** An output, and on a terminal one last line that says what is being waited for. */
export class Screen {
  readonly terminal: Terminal;
  readonly #stream: NodeJS.WriteStream;
  readonly #canRedraw: boolean;
  #timer: NodeJS.Timeout | undefined;
  #isDrawn = false;
  #detail = "";
  #ending = "";

  constructor(stream: NodeJS.WriteStream, terminal: Terminal, canRedraw: boolean) {
    this.#stream = stream;
    this.terminal = terminal;
    this.#canRedraw = canRedraw;
  }

  get isTerminal(): boolean {
    return this.#stream.isTTY === true;
  }

  get rows(): number {
    return this.#stream.rows || 24;
  }

  write(text: string): void {
    this.stopWaiting();
    this.#stream.write(text);
    this.#ending = (this.#ending + text).slice(-2);
  }

  /** With one blank line above it. */
  paragraph(text: string): void {
    this.line(this.#ending === "\n\n" ? text : `\n${text}`);
  }

  line(text = ""): void {
    this.write(`${text}\n`);
  }

  /** Until the next write. The cursor must be at the start of a line. */
  showWaiting(label: string): void {
    this.stopWaiting();
    if (!this.#canRedraw) return;
    const started = performance.now();
    this.#timer = setInterval(() => {
      const elapsed = performance.now() - started;
      const frame = FRAMES.charAt(Math.floor(elapsed / FRAME_MS) % FRAMES.length);
      const parts = [fitted(label, this.terminal.columns / 2), `${Math.floor(elapsed / SECOND_MS)} s`, this.#detail];
      const text = fitted(printable(parts.filter(Boolean).join(" · ")), this.terminal.columns - 3);
      this.#stream.write(`${CLEAR_LINE}${WRAP_OFF}${this.terminal.cyan(frame)} ${this.terminal.dim(text)}${WRAP_ON}`);
      this.#isDrawn = true;
    }, FRAME_MS).unref();
  }

  /** Shows the last line of some output beside the label. */
  showDetail(output: string): void {
    this.#detail =
      stripVTControlCharacters(output.slice(-1000))
        .trim()
        .split(/[\r\n]/)
        .at(-1) || this.#detail;
  }

  stopWaiting(): void {
    clearInterval(this.#timer);
    if (this.#isDrawn) this.#stream.write(CLEAR_LINE);
    this.#isDrawn = false;
    this.#detail = "";
  }
}
