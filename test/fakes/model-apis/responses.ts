import type { AssistantPart, ContentPart, Message } from "../../../src/models/model.ts";
import {
  CREATED,
  halves,
  imageAt,
  type Json,
  type ModelApi,
  type Outcome,
  openAiError,
  type Reply,
  type Request,
  words,
} from "./api.ts";

/** OpenAI's Responses, storing nothing. */
export const responses: ModelApi = { path: "/v1/responses", read, reply, error: openAiError };

function read(body: any): Request {
  const system = body.instructions ? [body.instructions] : [];
  const messages: Message[] = [];

  /** One turn of the assistant comes as several items. */
  function addToTurn(...parts: any[]) {
    const last = messages.at(-1);
    if (last?.role === "assistant") last.parts.push(...parts);
    else messages.push({ role: "assistant", parts });
  }

  for (const item of typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input) {
    const kind = (item.type ?? "message") === "message" ? item.role : item.type;
    if (kind === "system" || kind === "developer") system.push(joined(readContent(item.content, "input_text")));
    else if (kind === "user") messages.push({ role: "user", parts: readContent(item.content, "input_text") });
    else if (kind === "assistant") addToTurn(...readContent(item.content, "output_text"));
    else if (kind === "reasoning") addToTurn({ type: "reasoning", text: joined(item.summary) });
    else if (kind === "function_call")
      addToTurn({ type: "tool_call", id: item.call_id, name: item.name, arguments: item.arguments });
    else if (kind === "function_call_output")
      messages.push({ role: "tool", callId: item.call_id, parts: readContent(item.output, "input_text") });
    else throw new Error(`There is no item "${kind}".`);
  }
  return { system: system.join("\n\n"), messages, tools: body.tools?.flatMap(readTool) };
}

const joined = (parts: any[]): string => parts.map(({ text }) => text).join("\n\n");

function readContent(content: any, textType: "input_text" | "output_text"): ContentPart[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return content.map((part: any) => {
    if (part.type === textType) return { type: "text", text: part.text };
    if (part.type === "input_image") return imageAt(part.image_url);
    throw new Error(`A part "${part.type}" cannot stand here.`);
  });
}

/** A script knows a tool in a namespace as `NAMESPACE__NAME`. */
function readTool({ type, name, description, parameters, tools }: any): Json[] {
  if (type !== "namespace") return [{ name, description, inputSchema: parameters }];
  return tools.flatMap((tool: any) => readTool({ ...tool, name: `${name}__${tool.name}` }));
}

function reply(body: any): Reply {
  const begun = {
    id: "resp_scripted",
    object: "response",
    created_at: CREATED,
    status: "in_progress",
    model: body.model,
    output: [],
    usage: null,
    error: null,
    incomplete_details: null,
  };
  const streamed: Json[] = [];
  let sequence = 0;
  const event = (name: string, fields: Json) => ({ type: `response.${name}`, sequence_number: sequence++, ...fields });

  function itemOf(part: AssistantPart, index: number): Json {
    if (part.type === "text") {
      return {
        id: `msg_${index}`,
        type: "message",
        role: "assistant",
        status: "completed",
        content: [outputText(part.text)],
      };
    }
    if (part.type === "reasoning") {
      return {
        id: `rs_${index}`,
        type: "reasoning",
        summary: [summaryText(part.text)],
        encrypted_content: "scripted-secret",
      };
    }
    const namespace = body.tools?.find(
      (tool: any) => tool.type === "namespace" && part.name.startsWith(`${tool.name}__`),
    )?.name;
    const name = namespace ? part.name.slice(`${namespace}__`.length) : part.name;
    return {
      id: `fc_${index}`,
      type: "function_call",
      status: "completed",
      call_id: part.id,
      namespace,
      name,
      arguments: part.arguments,
    };
  }

  function itemEvents(part: AssistantPart, item: Json, output_index: number): Json[] {
    const added = (empty: Json) => event("output_item.added", { output_index, item: { ...item, ...empty } });
    const at = { item_id: item.id, output_index };
    if (part.type === "tool_call") {
      return [
        added({ status: "in_progress", arguments: "" }),
        ...halves(part.arguments).map((delta) => event("function_call_arguments.delta", { ...at, delta })),
        event("function_call_arguments.done", { ...at, name: item.name, arguments: part.arguments }),
      ];
    }
    const { text } = part;
    if (part.type === "text") {
      const inContent = { ...at, content_index: 0 };
      return [
        added({ status: "in_progress", content: [] }),
        event("content_part.added", { ...inContent, part: outputText("") }),
        ...words(text).map((delta) => event("output_text.delta", { ...inContent, delta })),
        event("output_text.done", { ...inContent, text }),
        event("content_part.done", { ...inContent, part: outputText(text) }),
      ];
    }
    const inSummary = { ...at, summary_index: 0 };
    return [
      added({ summary: [], encrypted_content: undefined }),
      event("reasoning_summary_part.added", { ...inSummary, part: summaryText("") }),
      ...words(text).map((delta) => event("reasoning_summary_text.delta", { ...inSummary, delta })),
      event("reasoning_summary_text.done", { ...inSummary, text }),
      event("reasoning_summary_part.done", { ...inSummary, part: summaryText(text) }),
    ];
  }

  function whole({ parts, stop, counts }: Outcome) {
    const reason = { end: null, tool_calls: null, length: "max_output_tokens", refusal: "content_filter" }[stop];
    return {
      ...begun,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason && { reason },
      output: parts.map(itemOf),
      usage: {
        input_tokens: counts.input,
        input_tokens_details: { cached_tokens: counts.cached },
        output_tokens: counts.output,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: counts.input + counts.output,
      },
    };
  }

  return {
    start: () => [event("created", { response: begun }), event("in_progress", { response: begun })],
    part(part) {
      const output_index = streamed.length;
      const item = itemOf(part, output_index);
      streamed.push(item);
      return [...itemEvents(part, item, output_index), event("output_item.done", { output_index, item })];
    },
    end(outcome) {
      const response = whole(outcome);
      return [event(response.status, { response })];
    },
    fail(status, message) {
      const code = status === 429 ? "rate_limit_exceeded" : status < 500 ? "invalid_prompt" : "server_error";
      return [
        event("failed", { response: { ...begun, status: "failed", output: streamed, error: { code, message } } }),
      ];
    },
    whole,
  };
}

const outputText = (text: string) => ({ type: "output_text", text, annotations: [] });
const summaryText = (text: string) => ({ type: "summary_text", text });
