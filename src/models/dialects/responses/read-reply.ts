import type { AssistantPart, StopReason } from "../../model.ts";
import type { Progress, ReplyReader } from "../codec.ts";
import { RESPONSES_USAGE, readCounts } from "../openai.ts";
import { asCount, asRecord, asRecords, asText, type Json, ReportedError } from "../wire.ts";

export function replyReader(): ReplyReader {
  const progress: Progress = { counts: {} };
  // A server may give an item in pieces, when it is done, at the very end, or all three. It counts once.
  const streamed = { text: false, reasoning: false };
  const finished = new Map<unknown, number>();
  const openCalls = new Map<unknown, Json>();
  let lastCall: Json = {};

  function piece(type: "text" | "reasoning", text: string): AssistantPart[] {
    streamed[type] = true;
    return text ? [{ type, text }] : [];
  }

  function finishItem(item: Json): AssistantPart[] {
    finished.set(item.type, (finished.get(item.type) ?? 0) + 1);
    if (item.type === "function_call") {
      const opened = openCalls.get(item.call_id);
      openCalls.delete(item.call_id);
      return [readCall({ ...item, arguments: item.arguments || opened?.arguments })];
    }
    if (item.type === "reasoning") {
      const text = streamed.reasoning ? "" : reasoningText(item);
      const data = { encrypted_content: asText(item.encrypted_content) };
      if (!data.encrypted_content && !asRecords(item.content).length) return text ? [{ type: "reasoning", text }] : [];
      return [{ type: "reasoning", text, seal: { dialect: "responses", data } }];
    }
    if (item.type !== "message" || streamed.text) return [];
    const text = asRecords(item.content)
      .map((part) => asText(part.text) || asText(part.refusal))
      .join("");
    return text ? [{ type: "text", text }] : [];
  }

  function finishResponse(response: Json): AssistantPart[] {
    if (response.usage) progress.counts = readCounts(asRecord(response.usage), RESPONSES_USAGE);
    if (response.error || response.status === "failed") throw new ReportedError({ error: response.error });
    progress.stop = readStop(response);
    progress.closed = true;
    const output = asRecords(response.output);
    const unseen = output.filter(
      (item) => output.filter(({ type }) => type === item.type).indexOf(item) >= (finished.get(item.type) ?? 0),
    );
    return unseen.flatMap(finishItem);
  }

  function event(data: Json): AssistantPart[] {
    const item = asRecord(data.item);
    switch (data.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        return piece("text", asText(data.delta));
      case "response.reasoning_text.delta":
      case "response.reasoning_summary_text.delta":
        return piece("reasoning", asText(data.delta));
      case "response.reasoning_summary_part.added":
        return asCount(data.summary_index) ? piece("reasoning", "\n\n") : [];
      case "response.output_item.added":
        if (item.type === "function_call") {
          lastCall = { ...item };
          openCalls.set(item.call_id, lastCall);
        }
        return [];
      case "response.function_call_arguments.delta": {
        const call = [...openCalls.values()].find(({ id, call_id }) => (id ?? call_id) === data.item_id) ?? lastCall;
        call.arguments = asText(call.arguments) + asText(data.delta);
        return [];
      }
      case "response.output_item.done":
        return finishItem(item);
      case "response.completed":
      case "response.incomplete":
        return finishResponse(asRecord(data.response));
      case "response.failed":
        return finishResponse({ ...asRecord(data.response), status: "failed" });
      default:
        if (data.type === "error" || data.error) throw new ReportedError(data);
        return [];
    }
  }

  return {
    progress,
    event,
    whole: (body) => (body.error || Array.isArray(body.output) ? finishResponse(body) : []),
    flush: () => [...openCalls.values()].map(readCall),
  };
}

/** Open models give their reasoning in full, and OpenAI's a summary. */
export function reasoningText(item: Json): string {
  const joined = (parts: unknown): string =>
    asRecords(parts)
      .map((part) => asText(part.text))
      .join("\n\n");
  return joined(item.content) || joined(item.summary);
}

function readCall(item: Json): AssistantPart {
  return { type: "tool_call", id: asText(item.call_id), name: asText(item.name), arguments: asText(item.arguments) };
}

function readStop(response: Json): StopReason {
  if (response.status !== "incomplete") return "end";
  return asRecord(response.incomplete_details).reason === "content_filter" ? "refusal" : "length";
}
