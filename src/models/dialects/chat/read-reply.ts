import type { AssistantPart, StopReason } from "../../model.ts";
import type { Progress, ReplyReader } from "../codec.ts";
import { CHAT_USAGE, readCounts } from "../openai.ts";
import { asRecord, asRecords, asText, type Json, ReportedError } from "../wire.ts";
import { type CallSlot, callSlots } from "./call-slots.ts";

const STOPS: Record<string, StopReason> = { length: "length", content_filter: "refusal" };
/** How vLLM and some gateways end a reply that they gave up on. */
const FAILED_STOPS = ["abort", "error"];

export function replyReader(): ReplyReader {
  const progress: Progress = { counts: {} };
  const calls = callSlots();
  let owesSeal = false;

  /** Servers name the reasoning field in two ways, and take back only their own: a seal records the rarer one. */
  function endReasoning(): AssistantPart[] {
    if (!owesSeal) return [];
    owesSeal = false;
    return [{ type: "reasoning", text: "", seal: { dialect: "chat", data: { field: "reasoning" } } }];
  }

  function read(body: Json, field: "delta" | "message"): AssistantPart[] {
    if (body.error) throw new ReportedError(body);
    if (body.usage) progress.counts = readCounts(asRecord(body.usage), CHAT_USAGE);
    const [choice = {}] = asRecords(body.choices);
    const reason = asText(choice.finish_reason);
    if (FAILED_STOPS.includes(reason)) throw new ReportedError({ error: choice.error ?? `finish_reason: ${reason}` });
    if (reason) progress.stop = STOPS[reason] ?? "end";
    else if (field === "message" && choice.message) progress.stop = "end";

    const message = asRecord(choice[field]);
    const parts: AssistantPart[] = [];
    const reasoning = asText(message.reasoning_content) || asText(message.reasoning);
    if (reasoning) {
      parts.push({ type: "reasoning", text: reasoning });
      owesSeal = !message.reasoning_content;
    }
    const text = readText(message.content) || asText(message.refusal);
    if (text) parts.push(...endReasoning(), { type: "text", text });
    for (const [position, piece] of asRecords(message.tool_calls).entries()) {
      calls.add(field === "message" ? { ...piece, index: position } : piece);
    }
    return parts;
  }

  return {
    progress,
    event: (chunk) => read(chunk, "delta"),
    whole: (body) => read(body, "message"),
    // The pieces of parallel calls may interleave, so no call is known to be whole before the end.
    flush: () => [...endReasoning(), ...calls.all.flatMap(callParts)],
  };
}

function readText(content: unknown): string {
  return (
    asText(content) ||
    asRecords(content)
      .map((part) => asText(part.text))
      .join("")
  );
}

function callParts({ id, name, arguments: text, extraContent }: CallSlot): AssistantPart[] {
  const call: AssistantPart = { type: "tool_call", id, name, arguments: text };
  if (extraContent === undefined) return [call];
  const data = { call_id: id, extra_content: extraContent };
  return [{ type: "reasoning", text: "", seal: { dialect: "chat", data } }, call];
}
