import { messagesIn } from "../core/message.ts";
import { Failure, invalidInput } from "../core/problem.ts";
import type { ToolSpec } from "../core/tool.ts";
import type { AssistantMessage, Model, ModelRequest, ModelRule, Payer, StopReason } from "../models/model.ts";
import { estimateRequestTokens } from "../models/tokens.ts";
import { requestTokens } from "./context.ts";
import { messages } from "./messages.ts";
import { toMessages } from "./model-messages.ts";
import type { Progress } from "./progress.ts";
import { shorten } from "./shorten.ts";
import type { Transcript } from "./transcript.ts";

/** Token counts are estimates, so a request may overflow all the same. Each retry sends this share of the last. */
const SHRINK_AFTER_OVERFLOW = 0.6;

/** By this much, an estimate is too large for the estimating to be at fault. */
const BEYOND_DOUBT = 1.5;

interface Question {
  system: string;
  transcript: Transcript;
  tools: ToolSpec[];
}

interface Reply {
  message: AssistantMessage;
  stop: StopReason;
}

/** Puts a run's requests to its model, within what the model turns out to be able to take. */
export class ModelRequester {
  readonly #model: Model;
  readonly #payer: Payer;
  readonly #progress: Progress;
  #maxTokens: number;
  #takesTools: boolean;

  constructor(model: Model, payer: Payer, progress: Progress) {
    this.#model = model;
    this.#payer = payer;
    this.#progress = progress;
    this.#maxTokens = requestTokens(model.info);
    this.#takesTools = model.info.tools !== false;
    // The catalogue has at most two things to say of a model, and speaks of tools last.
    const warnings = messagesIn(model.info, "warnings");
    for (const message of warnings) {
      const isAboutTools = !this.#takesTools && message === warnings.at(-1);
      progress.warn(isAboutTools ? "no_tool_calling" : "small_context", message);
    }
  }

  get takesTools(): boolean {
    return this.#takesTools;
  }

  async ask(question: Question, signal: AbortSignal): Promise<Reply> {
    let request = this.#fit(question);
    // Ollama would drop most of it and answer all the same.
    const tokens = estimateRequestTokens({ messages: request.messages });
    if (tokens > (this.#model.info.context_tokens ?? Infinity) * BEYOND_DOUBT) throw this.#overflow();
    for (;;) {
      try {
        return await this.#send(request, signal);
      } catch (error) {
        request = this.#adapt(question, request, error);
      }
    }
  }

  #fit({ system, transcript, tools: offered }: Question): ModelRequest {
    const tools = this.#takesTools && offered.length > 0 ? offered : undefined;
    const room = this.#maxTokens - estimateRequestTokens({ system, tools, messages: [] });
    const kept = toMessages(shorten(transcript, room));
    if (estimateRequestTokens({ messages: kept }) < estimateRequestTokens({ messages: toMessages(transcript) })) {
      this.#progress.warn("history_shortened", messages.history_shortened({ model: this.#model.info.id }));
    }
    return { system, messages: kept, tools };
  }

  /** A smaller request that may pass where `refused` did not. Throws when there is none. */
  #adapt(question: Question, refused: ModelRequest, error: unknown): ModelRequest {
    if (hasRule(error, "tools_unsupported") && refused.tools) {
      this.#takesTools = false;
      this.#progress.warn("no_tool_calling", messages.no_tool_calling({ model: this.#model.info.id }));
      return this.#fit(question);
    }
    if (!hasRule(error, "context_overflow")) throw error;
    const sentTokens = estimateRequestTokens(refused);
    this.#maxTokens = Math.floor(sentTokens * SHRINK_AFTER_OVERFLOW);
    const smaller = this.#fit(question);
    if (estimateRequestTokens(smaller) < sentTokens) return smaller;
    throw this.#overflow();
  }

  #overflow(): Failure {
    return invalidInput(messages.context_overflow({ model: this.#model.info.id }), "context_overflow");
  }

  async #send(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    const progress = this.#progress;
    const events = this.#model.stream(request, { payer: this.#payer, signal, onUsage: (used) => progress.spend(used) });
    let reply: Reply | undefined;
    for await (const event of events) {
      if (event.type === "text" || event.type === "reasoning") progress.write(event.type, event.text);
      else if (event.type === "done") reply = event;
    }
    if (!reply) throw new Error("a model's stream ended without its last event");
    return reply;
  }
}

export function hasRule(error: unknown, rule: ModelRule): boolean {
  return error instanceof Failure && error.rule === rule;
}
