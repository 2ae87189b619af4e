import { openAiErrorBody } from "../client-error.ts";
import type { StreamMender } from "../codec.ts";
import { asCount, asRecord, asRecords, type Json, newId } from "../wire.ts";
import { type CallSlots, callSlots } from "./call-slots.ts";

interface ChoiceState {
  calls: CallSlots;
  isFinished: boolean;
}

/** The official client throws without a role or a finish reason, and loses a call that lacks an index of its own. */
export function streamMender(body: Json, model: string): StreamMender {
  const wantsUsage = asRecord(body.stream_options).include_usage === true;
  const states = new Map<number, ChoiceState>();
  let lastChunk: Json = {};

  function mendChoice(choice: Json): Json {
    const index = asCount(choice.index) ?? 0;
    const delta = { ...asRecord(choice.delta) };
    if (!states.has(index)) delta.role ??= "assistant";
    const state = states.get(index) ?? { calls: callSlots(), isFinished: false };
    states.set(index, state);
    if (delta.tool_calls) delta.tool_calls = asRecords(delta.tool_calls).map((piece) => mendCall(piece, state.calls));
    if (choice.finish_reason) state.isFinished = true;
    const madeCalls = choice.finish_reason === "stop" && state.calls.all.length > 0;
    return { ...choice, index, delta, finish_reason: madeCalls ? "tool_calls" : (choice.finish_reason ?? null) };
  }

  function mend(chunk: Json): Json[] {
    lastChunk = chunk;
    const choices = asRecords(chunk.choices).map(mendChoice);
    if (choices.length === 0 && !wantsUsage) return [];
    return [{ ...chunk, model, choices, usage: wantsUsage ? chunk.usage : undefined }];
  }

  return {
    mend,
    end() {
      const unfinished = [...states].filter(([, state]) => !state.isFinished);
      const choices = unfinished.map(([index]) => ({ index, finish_reason: "stop" }));
      return choices.length > 0 ? mend({ ...lastChunk, choices }) : [];
    },
    fail: openAiErrorBody,
  };
}

function mendCall(piece: Json, calls: CallSlots): Json {
  const { slot, isNew } = calls.add(piece);
  if (!isNew) return { ...piece, index: slot.position };
  const call = { ...asRecord(piece.function), arguments: slot.arguments };
  return { ...piece, index: slot.position, id: slot.id || newId("call_"), type: "function", function: call };
}
