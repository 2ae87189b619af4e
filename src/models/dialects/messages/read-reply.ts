import type { AssistantPart, ReasoningPart, StopReason, TokenCounts } from "../../model.ts";
import type { Progress, ReplyReader } from "../codec.ts";
import { asCount, asRecord, asRecords, asText, type Json, ReportedError } from "../wire.ts";

const STOPS: Record<string, StopReason> = {
  max_tokens: "length",
  model_context_window_exceeded: "length",
  refusal: "refusal",
};

/** A block that has begun, with the pieces of its arguments or its signature so far. */
interface OpenBlock {
  block: Json;
  gathered: string;
}

export function replyReader(): ReplyReader {
  const progress: Progress = { counts: {} };
  // By index, because llama.cpp ends all its blocks together.
  const open = new Map<unknown, OpenBlock>();
  const usage: Json = {};

  function addUsage(given: unknown): void {
    for (const [name, value] of Object.entries(asRecord(given))) usage[name] = value ?? usage[name];
    progress.counts = readCounts(usage);
  }

  function addDelta(index: unknown, delta: Json): AssistantPart[] {
    const current = open.get(index);
    if (current) current.gathered += asText(delta.partial_json) || asText(delta.signature);
    return prose(delta);
  }

  function event(data: Json): AssistantPart[] {
    if (data.error) throw new ReportedError(data);
    switch (data.type) {
      case "message_start":
        addUsage(asRecord(data.message).usage);
        return [];
      case "content_block_start":
        open.set(data.index, { block: asRecord(data.content_block), gathered: "" });
        return prose(asRecord(data.content_block));
      case "content_block_delta":
        return addDelta(data.index, asRecord(data.delta));
      case "content_block_stop": {
        const current = open.get(data.index);
        open.delete(data.index);
        return current ? endBlock(current) : [];
      }
      case "message_delta":
        addUsage(data.usage);
        progress.stop = STOPS[asText(asRecord(data.delta).stop_reason)] ?? "end";
        return [];
      case "message_stop":
        progress.closed = true;
        return [];
      default:
        return [];
    }
  }

  return {
    progress,
    event,
    whole(body) {
      if (body.error) throw new ReportedError(body);
      addUsage(body.usage);
      if (Array.isArray(body.content)) progress.stop = STOPS[asText(body.stop_reason)] ?? "end";
      return asRecords(body.content).flatMap((block) => [...prose(block), ...endBlock({ block, gathered: "" })]);
    },
    flush: () => [...open.values()].flatMap(endBlock),
  };
}

function prose({ text, thinking }: Json): AssistantPart[] {
  if (asText(text)) return [{ type: "text", text: asText(text) }];
  return asText(thinking) ? [{ type: "reasoning", text: asText(thinking) }] : [];
}

function endBlock({ block, gathered }: OpenBlock): AssistantPart[] {
  if (block.type === "tool_use") {
    const text = gathered || JSON.stringify(block.input ?? {});
    return [{ type: "tool_call", id: asText(block.id), name: asText(block.name), arguments: text }];
  }
  if (block.type === "redacted_thinking") return [sealed({ redacted: block.data })];
  const signature = block.type === "thinking" && (gathered || asText(block.signature));
  return signature ? [sealed({ signature })] : [];
}

const sealed = (data: Json): ReasoningPart => ({ type: "reasoning", text: "", seal: { dialect: "messages", data } });

/** This dialect alone leaves the cache out of `input_tokens`. */
function readCounts(usage: Json): Partial<TokenCounts> {
  const fresh = asCount(usage.input_tokens);
  const cachedInputTokens = asCount(usage.cache_read_input_tokens) ?? 0;
  const cacheWriteTokens = asCount(usage.cache_creation_input_tokens) ?? 0;
  return {
    inputTokens: fresh === undefined ? undefined : fresh + cachedInputTokens + cacheWriteTokens,
    cachedInputTokens,
    cacheWriteTokens,
    outputTokens: asCount(usage.output_tokens),
    reasoningTokens: asCount(asRecord(usage.output_tokens_details).thinking_tokens),
  };
}
