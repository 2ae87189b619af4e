import type { Done, StopReason } from "../../model.ts";
import type { ReplyWriter } from "../codec.ts";
import { CHAT_USAGE, writeUsage } from "../openai.ts";
import { type Json, newId, unixTime } from "../wire.ts";
import { writeCall } from "./write-request.ts";

const FINISH_REASONS: Record<StopReason, string> = {
  end: "stop",
  tool_calls: "tool_calls",
  length: "length",
  refusal: "content_filter",
};

export function replyWriter(model: string): ReplyWriter {
  const head = { id: newId("chatcmpl-"), object: "chat.completion.chunk", created: unixTime(), model };
  const chunk = (delta: Json, finishReason: string | null = null): Json => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason: finishReason }],
  });
  let callCount = 0;

  return {
    open: () => [chunk({ role: "assistant", content: "" })],
    part(part) {
      if (part.type === "tool_call") return [chunk({ tool_calls: [{ index: callCount++, ...writeCall(part) }] })];
      if (part.text === "") return [];
      return [chunk(part.type === "text" ? { content: part.text } : { reasoning_content: part.text })];
    },
    close: ({ stop, usage }) => [
      chunk({}, FINISH_REASONS[stop]),
      { ...head, choices: [], usage: writeUsage(usage, CHAT_USAGE) },
    ],
    whole: (done) => ({
      ...head,
      object: "chat.completion",
      choices: [{ index: 0, message: writeMessage(done), logprobs: null, finish_reason: FINISH_REASONS[done.stop] }],
      usage: writeUsage(done.usage, CHAT_USAGE),
    }),
  };
}

function writeMessage({ message: { parts } }: Done): Json {
  const joined = (type: "text" | "reasoning"): string =>
    parts.map((part) => (part.type === type ? part.text : "")).join("");
  const calls = parts.filter((part) => part.type === "tool_call").map(writeCall);
  return {
    role: "assistant",
    content: joined("text") || (calls.length > 0 ? null : ""),
    refusal: null,
    reasoning_content: joined("reasoning") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}
