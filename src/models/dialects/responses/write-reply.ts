import { appendPiece } from "../../history.ts";
import type { AssistantPart, Done, ReasoningPart, TextPart, ToolCallPart } from "../../model.ts";
import type { ReplyWriter } from "../codec.ts";
import { RESPONSES_USAGE, writeUsage } from "../openai.ts";
import { packSeal } from "../seal.ts";
import { asText, type Json, newId, parseRecord, unixTime } from "../wire.ts";
import type { DeclaredTool } from "./tools.ts";

const ID_PREFIXES = { text: "msg_", reasoning: "rs_", tool_call: "fc_" };
const INCOMPLETE_REASONS: Partial<Record<Done["stop"], string>> = {
  length: "max_output_tokens",
  refusal: "content_filter",
};

/** The official client takes its result from the last event and Codex from each item's own, so both are filled. */
export function replyWriter(model: string, tools: ReadonlyMap<string, DeclaredTool>): ReplyWriter {
  const started = {
    id: newId("resp_"),
    object: "response",
    created_at: unixTime(),
    status: "in_progress",
    model,
    output: [],
    usage: null,
    error: null,
    incomplete_details: null,
    store: false,
  };
  const output: Json[] = [];
  let open: { id: string; part: TextPart | ReasoningPart } | undefined;

  const itemOf = (part: AssistantPart, id = newId(ID_PREFIXES[part.type])): Json =>
    part.type === "tool_call" ? callItem(part, id, tools.get(part.name)) : proseItem(part, id);

  function event(name: string, fields: Json): Json {
    return { type: `response.${name}`, output_index: output.length, ...fields };
  }

  function proseEvent(step: "part.added" | "text.delta" | "text.done" | "part.done", fields: Json): Json {
    const about = { item_id: open?.id, ...fields };
    if (open?.part.type === "reasoning") return event(`reasoning_summary_${step}`, { summary_index: 0, ...about });
    return event(step.startsWith("part") ? `content_${step}` : `output_${step}`, { content_index: 0, ...about });
  }

  function openProse(type: "text" | "reasoning"): Json[] {
    open = { id: newId(ID_PREFIXES[type]), part: { type, text: "" } };
    const empty =
      type === "text"
        ? { type: "message", role: "assistant", status: "in_progress", content: [] }
        : { type, summary: [] };
    return [
      event("output_item.added", { item: { id: open.id, ...empty } }),
      proseEvent("part.added", { part: contentOf(open.part) }),
    ];
  }

  function closeProse(): Json[] {
    if (!open) return [];
    const { id, part } = open;
    const item = itemOf(part, id);
    const events = [
      proseEvent("text.done", { text: part.text }),
      proseEvent("part.done", { part: contentOf(part) }),
      event("output_item.done", { item }),
    ];
    output.push(item);
    open = undefined;
    return events;
  }

  function writeProse(piece: TextPart | ReasoningPart): Json[] {
    const events = open?.part.type === piece.type ? [] : [...closeProse(), ...openProse(piece.type)];
    if (open) appendPiece([open.part], piece);
    if (piece.text) events.push(proseEvent("text.delta", { delta: piece.text }));
    return piece.type === "reasoning" && piece.seal ? [...events, ...closeProse()] : events;
  }

  function writeCall(call: ToolCallPart): Json[] {
    const item = itemOf(call);
    const [name, field] =
      item.type === "function_call" ? ["function_call_arguments", "arguments"] : ["custom_tool_call_input", "input"];
    const events = [
      event("output_item.added", { item: { ...item, status: "in_progress", [field]: "" } }),
      event(`${name}.delta`, { item_id: item.id, delta: item[field] }),
      event(`${name}.done`, { item_id: item.id, name: item.name, [field]: item[field] }),
      event("output_item.done", { item }),
    ];
    output.push(item);
    return events;
  }

  function finished({ stop, usage }: Done, items: Json[]): Json {
    const reason = INCOMPLETE_REASONS[stop];
    const state = reason ? { status: "incomplete", incomplete_details: { reason } } : { status: "completed" };
    return { ...started, ...state, output: items, usage: writeUsage(usage, RESPONSES_USAGE) };
  }

  return {
    open: () => ["response.created", "response.in_progress"].map((type) => ({ type, response: started })),
    part: (part) => (part.type === "tool_call" ? [...closeProse(), ...writeCall(part)] : writeProse(part)),
    close(done) {
      const events = closeProse();
      const response = finished(done, output);
      return [...events, { type: `response.${response.status}`, response }];
    },
    whole(done) {
      const items = done.message.parts.map((part) => itemOf(part));
      return finished(done, items);
    },
  };
}

function contentOf({ type, text }: TextPart | ReasoningPart): Json {
  return type === "text" ? { type: "output_text", text, annotations: [] } : { type: "summary_text", text };
}

function proseItem(part: TextPart | ReasoningPart, id: string): Json {
  if (part.type === "text")
    return { id, type: "message", role: "assistant", status: "completed", content: [contentOf(part)] };
  return { id, type: "reasoning", summary: [contentOf(part)], encrypted_content: packSeal(part.seal) };
}

function callItem(call: ToolCallPart, id: string, tool: DeclaredTool | undefined): Json {
  const item = { id, status: "completed", call_id: call.id, name: tool?.name ?? call.name, namespace: tool?.namespace };
  if (!tool?.isCustom) return { ...item, type: "function_call", arguments: call.arguments };
  return { ...item, type: "custom_tool_call", input: asText(parseRecord(call.arguments)?.input ?? call.arguments) };
}
