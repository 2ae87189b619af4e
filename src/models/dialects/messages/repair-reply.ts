import type { TokenCounts } from "../../model.ts";
import { anthropicErrorBody } from "../client-error.ts";
import type { StreamRepairer } from "../codec.ts";
import { asRecord, asRecords, type Json } from "../wire.ts";
import { writeUsage } from "./write-reply.ts";

/**
 * llama.cpp leaves every block open to the end, and clients take a stop to be about the latest block. So text and
 * thinking stop when the next block starts, the next block after a call waits for that call, and no block stops twice.
 */
export function streamRepairer(_body: Json, model: string, counted: () => TokenCounts): StreamRepairer {
  let open: { index: unknown; isCall: boolean } | undefined;
  let waiting: Json[] = [];
  let madeCalls = false;
  let hasStopped = false;

  function stopBlock(): Json[] {
    if (!open) return [];
    const stop = { type: "content_block_stop", index: open.index };
    const queued = waiting;
    open = undefined;
    waiting = [];
    return [stop, ...queued.flatMap(repairBlockEvent)];
  }

  function stopAllBlocks(): Json[] {
    const events: Json[] = [];
    while (open) events.push(...stopBlock());
    return events;
  }

  function repairBlockEvent(event: Json): Json[] {
    if (open?.isCall && event.index !== open.index) {
      waiting.push(event);
      return [];
    }
    if (event.type === "content_block_start") {
      const events = stopBlock();
      const block = asRecord(event.content_block);
      open = { index: event.index, isCall: block.type === "tool_use" };
      madeCalls ||= open.isCall;
      return [...events, open.isCall ? { ...event, content_block: { input: {}, ...block } } : event];
    }
    if (event.index !== open?.index) return [];
    return event.type === "content_block_stop" ? stopBlock() : [event];
  }

  function repair(event: Json): Json[] {
    switch (event.type) {
      case "message_start": {
        const message = asRecord(event.message);
        return [
          { ...event, message: { content: [], ...message, model, usage: message.usage ?? writeUsage(counted()) } },
        ];
      }
      case "content_block_start":
      case "content_block_delta":
      case "content_block_stop":
        return repairBlockEvent(event);
      case "message_delta": {
        const events = stopAllBlocks();
        const delta = withStopReason(asRecord(event.delta), madeCalls);
        return [...events, { ...event, delta, usage: event.usage ?? writeUsage(counted()) }];
      }
      case "message_stop":
        hasStopped = true;
        return [...stopAllBlocks(), event];
      default:
        return [event];
    }
  }

  return { repair, end: () => (hasStopped ? [] : repair({ type: "message_stop" })), fail: anthropicErrorBody };
}

export function repairWhole(reply: Json, model: string, counts: TokenCounts): Json {
  const madeCalls = asRecords(reply.content).some(({ type }) => type === "tool_use");
  return withStopReason({ ...reply, model, usage: reply.usage ?? writeUsage(counts) }, madeCalls);
}

function withStopReason(holder: Json, madeCalls: boolean): Json {
  return madeCalls && holder.stop_reason === "end_turn" ? { ...holder, stop_reason: "tool_use" } : holder;
}
