import type {
  AssistantPart,
  ReasoningPart,
  Seal,
  StopReason,
  TextPart,
  TokenCounts,
  ToolCallPart,
} from "../../model.ts";
import type { ReplyWriter } from "../codec.ts";
import { packSeal } from "../seal.ts";
import { type Json, newId } from "../wire.ts";
import { writeCall } from "./write-request.ts";

const STOP_REASONS: Record<StopReason, string> = {
  end: "end_turn",
  tool_calls: "tool_use",
  length: "max_tokens",
  refusal: "refusal",
};

/** Blocks never overlap and each stops once: Claude Code runs a tool again for a second stop. */
export function replyWriter(model: string): ReplyWriter {
  const head = { id: newId("msg_"), type: "message", role: "assistant", model, stop_sequence: null };
  let index = -1;
  let open: AssistantPart["type"] | undefined;

  const delta = (fields: Json): Json => ({ type: "content_block_delta", index, delta: fields });

  function startBlock(type: AssistantPart["type"], block: Json): Json[] {
    const events = stopBlock();
    open = type;
    return [...events, { type: "content_block_start", index: ++index, content_block: block }];
  }

  function stopBlock(seal?: Seal): Json[] {
    if (open === undefined) return [];
    const signature = open === "reasoning" ? [delta({ type: "signature_delta", signature: packSeal(seal) })] : [];
    open = undefined;
    return [...signature, { type: "content_block_stop", index }];
  }

  function writeText({ text }: TextPart): Json[] {
    const events = open === "text" ? [] : startBlock("text", { type: "text", text: "" });
    return [...events, delta({ type: "text_delta", text })];
  }

  function writeThinking({ text, seal }: ReasoningPart): Json[] {
    const events =
      open === "reasoning" ? [] : startBlock("reasoning", { type: "thinking", thinking: "", signature: "" });
    if (text) events.push(delta({ type: "thinking_delta", thinking: text }));
    return seal ? [...events, ...stopBlock(seal)] : events;
  }

  function writeToolUse(call: ToolCallPart): Json[] {
    const block = writeCall(call);
    return [
      ...startBlock("tool_call", { ...block, input: {} }),
      delta({ type: "input_json_delta", partial_json: JSON.stringify(block.input) }),
      ...stopBlock(),
    ];
  }

  return {
    // Upstreams count at the end, and the figure in `message_delta` replaces this one.
    open: () => [
      {
        type: "message_start",
        message: { ...head, content: [], stop_reason: null, usage: { input_tokens: 0, output_tokens: 0 } },
      },
    ],
    part(part) {
      if (part.type === "tool_call") return writeToolUse(part);
      return part.type === "text" ? writeText(part) : writeThinking(part);
    },
    close: ({ stop, usage }) => [
      ...stopBlock(),
      {
        type: "message_delta",
        delta: { stop_reason: STOP_REASONS[stop], stop_sequence: null },
        usage: writeUsage(usage),
      },
      { type: "message_stop" },
    ],
    whole: ({ message, stop, usage }) => ({
      ...head,
      content: message.parts.map(wholeBlock),
      stop_reason: STOP_REASONS[stop],
      usage: writeUsage(usage),
    }),
  };
}

function wholeBlock(part: AssistantPart): Json {
  if (part.type === "tool_call") return writeCall(part);
  if (part.type === "text") return { type: "text", text: part.text };
  return { type: "thinking", thinking: part.text, signature: packSeal(part.seal) };
}

export function writeUsage(counts: TokenCounts): Json {
  return {
    input_tokens: counts.inputTokens - counts.cachedInputTokens - counts.cacheWriteTokens,
    cache_read_input_tokens: counts.cachedInputTokens,
    cache_creation_input_tokens: counts.cacheWriteTokens,
    output_tokens: counts.outputTokens,
    output_tokens_details: { thinking_tokens: counts.reasoningTokens },
  };
}
