import { toDollars } from "../accounts/money.ts";
import { type Message, worded } from "../core/message.ts";
import { Outcome } from "../core/outcome.ts";
import type { Usage } from "../models/model.ts";
import { type Answer, type AnswerEvent, emptyAnswer, type ToolCall, type Warning } from "./answer.ts";
import type { Call } from "./transcript.ts";

/** Builds a run's answer and announces each change, so that the events always add up to the answer. */
export class Progress {
  readonly answer: Answer;
  readonly #emit: (event: AnswerEvent) => void;
  #costNanos = 0;
  #writing = new Set<"text" | "reasoning">();

  constructor(model: string, emit: (event: AnswerEvent) => void) {
    this.answer = emptyAnswer(model);
    this.#emit = emit;
  }

  beginStep(): void {
    this.#writing.clear();
  }

  write(type: "text" | "reasoning", piece: string): void {
    let delta = piece;
    if (!this.#writing.has(type)) {
      // Many models put blank lines before a call, or between their reasoning and their answer.
      if (piece.trim() === "") return;
      delta = (this.answer[type] ? "\n\n" : "") + piece.replace(/^\n+/, "");
      this.#writing.add(type);
    }
    this.answer[type] += delta;
    if (delta) this.#emit({ type, delta });
  }

  /** Each kind of warning is given once a run. */
  warn(code: Warning["code"], message: Message): void {
    if (this.answer.warnings.some((given) => given.code === code)) return;
    const warning = { code, ...worded("message", message) };
    this.answer.warnings.push(warning);
    this.#emit({ type: "warning", warning });
  }

  spend({ inputTokens, outputTokens, costNanos }: Usage): void {
    this.#costNanos += costNanos;
    this.answer.usage = {
      input_tokens: this.answer.usage.input_tokens + inputTokens,
      output_tokens: this.answer.usage.output_tokens + outputTokens,
      cost: toDollars(this.#costNanos),
    };
    this.#emit({ type: "usage", usage: this.answer.usage });
  }

  startCall({ id, name, target }: Pick<Call, "id" | "name" | "target">): void {
    const call: ToolCall = { id, name, target, at: this.answer.text.length, ms: null, ok: null };
    this.answer.tool_calls.push(call);
    this.#emit({ type: "tool_start", call });
  }

  endCall({ id, name, target, result: { ms, problem, output } }: Call): void {
    const call: ToolCall = { id, name, target, at: this.answer.text.length, ms, ok: problem === null };
    if (problem) call.error = problem;
    const outcome = Outcome.safeParse((output as { outcome?: unknown } | null | undefined)?.outcome).data;
    if (outcome) call.outcome = outcome;
    this.answer.tool_calls = this.answer.tool_calls.map((started) => (started.id === id ? call : started));
    this.#emit({ type: "tool_end", call });
  }
}
