import { Failure, toProblem } from "../core/problem.ts";
import type { Grants, Toolbox } from "../core/tool.ts";
import type { AssistantMessage, Model, Payer, ToolCallPart } from "../models/model.ts";
import type { Answer, AnswerEvent } from "./answer.ts";
import { runCalls, withoutForgotten } from "./calls.ts";
import { resultChars } from "./context.ts";
import { messages } from "./messages.ts";
import { hasRule, ModelRequester } from "./model-requester.ts";
import { Progress } from "./progress.ts";
import type { Call, Exchange, Transcript, UserMessage } from "./transcript.ts";

const LAST_STEP_NOTICE =
  "No more tools can be called in this turn. Answer now from what you have, and say what is still unchecked.";

/** The time limit of each call is the toolbox's. */
export interface RunLimits {
  /** Requests to the model. The last is offered no tools, so that the run ends in an answer. */
  steps: number;
  /** Null where a person is waited for, whose time must not count. */
  totalMs: number | null;
  callsAtOnce: number;
  /** A small context lowers it. */
  resultChars: number;
}

export interface RunOptions<Message extends UserMessage> {
  model: Model;
  payer: Payer;
  toolbox: Toolbox;
  system: string;
  history: Transcript<Message>;
  message: Message;
  /** Asked before each step, with the running exchange last. */
  grants(transcript: Transcript<Message>): Grants;
  limits: RunLimits;
  signal: AbortSignal;
  onEvent(event: AnswerEvent): void;
  /** Gets each finished call, with its output, just before its "tool_end" event. */
  onCall?(call: Call): void;
}

export interface Run<Message extends UserMessage> {
  /** Both grow while the run goes on, and are whole at every moment. */
  answer: Answer;
  exchange: Exchange<Message>;
  /** Never rejects: a failure ends the answer with a reason. */
  finished: Promise<void>;
}

/** Answers one message: asks the model, runs the tools that it calls, and asks again until it calls none. */
export function startRun<Message extends UserMessage>(options: RunOptions<Message>): Run<Message> {
  const progress = new Progress(options.model.info.id, options.onEvent);
  const exchange: Exchange<Message> = { message: options.message, steps: [] };
  // No event is sent before the caller holds the run.
  const finished = Promise.resolve().then(() => runToEnd(options, exchange, progress));
  return { answer: progress.answer, exchange, finished };
}

async function runToEnd<Message extends UserMessage>(
  options: RunOptions<Message>,
  exchange: Exchange<Message>,
  progress: Progress,
): Promise<void> {
  const { answer } = progress;
  const { totalMs } = options.limits;
  const clock = new AbortController();
  const outOfTime = new Failure("timeout", messages.time_limit(), { rule: "turn_deadline" });
  const timer = totalMs === null ? undefined : setTimeout(() => clock.abort(outOfTime), totalMs);
  const signal = AbortSignal.any([options.signal, clock.signal]);
  try {
    answer.stop_reason = await runSteps({ ...options, signal }, exchange, progress);
  } catch (error) {
    if (signal.aborted) {
      answer.stop_reason = signal.reason === outOfTime ? "time" : "cancelled";
    } else {
      answer.stop_reason = hasRule(error, "budget_exhausted") ? "budget" : "error";
      answer.error = toProblem(error);
    }
  } finally {
    clearTimeout(timer);
  }
}

async function runSteps<Message extends UserMessage>(
  { model, payer, toolbox, limits, signal, ...options }: RunOptions<Message>,
  exchange: Exchange<Message>,
  progress: Progress,
): Promise<"done" | "steps"> {
  const requester = new ModelRequester(model, payer, progress);
  const transcript = [...options.history, exchange];

  for (let step = 1; ; step++) {
    signal.throwIfAborted();
    const isLast = step >= limits.steps;
    const grants = options.grants(transcript);
    const system = isLast ? `${options.system}\n\n${LAST_STEP_NOTICE}` : options.system;
    const tools = isLast ? [] : await toolbox.offered(grants);
    const writtenBefore = progress.answer.text.length;
    const written = (): string => progress.answer.text.slice(writtenBefore).trimStart();

    progress.beginStep();
    const { message: reply, stop } = await requester
      .ask({ system, transcript, tools }, signal)
      .catch((error: unknown) => {
        // The user has read it, so the model has to remember it.
        if (written()) exchange.steps.push({ reply: textReply(written()), calls: [] });
        throw error;
      });

    const asked = isLast || !requester.takesTools ? [] : reply.parts.filter(isToolCall);
    if (asked.length === 0) {
      exchange.steps.push({ reply: { ...reply, parts: reply.parts.filter((part) => !isToolCall(part)) }, calls: [] });
      if (stop === "length") progress.warn("answer_cut", messages.answer_cut());
      else if (!written()) progress.warn("empty_answer", messages.empty_answer());
      return isLast ? "steps" : "done";
    }

    const calls = await runCalls(asked, {
      toolbox,
      caller: { userId: payer.userId, signal, grants },
      atOnce: limits.callsAtOnce,
      maxChars: resultChars(model.info, asked.length, limits.resultChars),
      onStart: (call) => progress.startCall(call),
      onEnd(call) {
        options.onCall?.(call);
        progress.endCall(call);
      },
    });
    exchange.steps.push({ reply: withoutForgotten(reply, asked, calls), calls });
  }
}

function isToolCall(part: AssistantMessage["parts"][number]): part is ToolCallPart {
  return part.type === "tool_call";
}

function textReply(text: string): AssistantMessage {
  return { role: "assistant", parts: [{ type: "text", text }] };
}
