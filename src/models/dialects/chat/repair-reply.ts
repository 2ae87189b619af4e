import type { TokenCounts } from "../../model.ts";
import { openAiErrorBody } from "../client-error.ts";
import type { StreamRepairer } from "../codec.ts";
import { CHAT_USAGE, writeUsage } from "../openai.ts";
import { asCount, asRecord, asRecords, type Json, newId, unixTime } from "../wire.ts";
import { type CallSlots, callSlots } from "./call-slots.ts";

interface ChoiceState {
  calls: CallSlots;
  isFinished: boolean;
}

/** The official client throws without a role or a finish reason, and loses a call that lacks an index of its own. */
export function streamRepairer(body: Json, model: string, counted: () => TokenCounts): StreamRepairer {
  const wantsUsage = asRecord(body.stream_options).include_usage === true;
  const states = new Map<number, ChoiceState>();
  let head: Json | undefined;
  let hasUsage = false;

  function repairChoice(choice: Json): Json {
    const index = asCount(choice.index) ?? 0;
    const delta = { ...asRecord(choice.delta) };
    if (!states.has(index)) delta.role ??= "assistant";
    const state = states.get(index) ?? { calls: callSlots(), isFinished: false };
    states.set(index, state);
    const pieces = asRecords(delta.tool_calls).map((piece) => repairCall(piece, state.calls));
    if (choice.finish_reason && !state.isFinished) {
      state.isFinished = true;
      pieces.push(...missingArguments(state.calls));
    }
    if (pieces.length > 0) delta.tool_calls = pieces;
    return { ...choice, index, delta, finish_reason: finishReason(choice, state.calls.all) };
  }

  function repair(chunk: Json): Json[] {
    head ??= headOf(chunk, "chat.completion.chunk", model);
    hasUsage ||= Boolean(chunk.usage);
    const choices = asRecords(chunk.choices).map(repairChoice);
    if (choices.length === 0 && !wantsUsage) return [];
    return [{ ...chunk, ...head, choices, usage: wantsUsage ? chunk.usage : undefined }];
  }

  return {
    repair,
    end() {
      const unfinished = [...states].filter(([, state]) => !state.isFinished);
      const choices = unfinished.map(([index]) => ({ index, finish_reason: "stop" }));
      const finish = choices.length > 0 ? repair({ choices }) : [];
      return hasUsage ? finish : [...finish, ...repair({ usage: writeUsage(counted(), CHAT_USAGE) })];
    },
    fail: openAiErrorBody,
  };
}

export function repairWhole(reply: Json, model: string, counts: TokenCounts): Json {
  const choices = asRecords(reply.choices).map((choice, index) => {
    const message = asRecord(choice.message);
    const calls = wholeCalls(asRecords(message.tool_calls));
    return {
      index,
      ...choice,
      message: { role: "assistant", ...message, tool_calls: calls.length > 0 ? calls : message.tool_calls },
      finish_reason: finishReason({ finish_reason: choice.finish_reason ?? "stop" }, calls),
    };
  });
  const usage = reply.usage ?? writeUsage(counts, CHAT_USAGE);
  return { ...reply, ...headOf(reply, "chat.completion", model), choices, usage };
}

function headOf({ id, created }: Json, object: string, model: string): Json {
  return { id: id || newId("chatcmpl-"), object, created: created || unixTime(), model };
}

function wholeCalls(given: readonly Json[]): Json[] {
  const calls = callSlots();
  return given.map((call, index) => {
    const { slot } = calls.add({ ...call, index });
    const text = slot.arguments.trim() || "{}";
    return { ...call, id: slot.id, type: "function", function: { ...asRecord(call.function), arguments: text } };
  });
}

function finishReason(choice: Json, calls: readonly unknown[]): unknown {
  return choice.finish_reason === "stop" && calls.length > 0 ? "tool_calls" : (choice.finish_reason ?? null);
}

function repairCall(piece: Json, calls: CallSlots): Json {
  const { slot, isNew } = calls.add(piece);
  if (!isNew) return { ...piece, index: slot.position, id: undefined };
  const call = { ...asRecord(piece.function), arguments: slot.arguments };
  return { ...piece, index: slot.position, id: slot.id, type: "function", function: call };
}

function missingArguments(calls: CallSlots): Json[] {
  const empty = calls.all.filter((slot) => slot.arguments.trim() === "");
  return empty.map(({ position }) => ({ index: position, function: { arguments: "{}" } }));
}
