import type { Endpoint } from "../../endpoint.ts";
import { textOf } from "../../history.ts";
import type { AssistantPart, ContentPart, Message, ModelRequest } from "../../model.ts";
import { isPackedSeal } from "../seal.ts";
import { asRecords, asText, dataUrl, type Json } from "../wire.ts";
import { isIdleWebSearch } from "./tools.ts";

export function writeRequest(request: ModelRequest, endpoint: Endpoint, stream: boolean): Json {
  return {
    model: endpoint.upstreamName,
    instructions: request.system || undefined,
    input: request.messages.flatMap(writeItems),
    ...writeTools(request),
    max_output_tokens: request.maxOutputTokens,
    temperature: request.temperature,
    top_p: request.topP,
    reasoning: request.reasoningEffort && { effort: request.reasoningEffort, summary: "auto" },
    text: request.json && { format: writeFormat(request.json) },
    // With nothing stored, this is how a model gets its own reasoning back on the next step.
    include: endpoint.takesReasoningEffort ? ["reasoning.encrypted_content"] : undefined,
    store: false,
    stream,
  };
}

export function forwardRequest(body: Json, endpoint: Endpoint): Json {
  // Reasoning from a turn that another model answered would be refused as forged.
  const isOwn = (item: Json): boolean => !isPackedSeal(item.encrypted_content);
  return {
    ...body,
    model: endpoint.upstreamName,
    input: Array.isArray(body.input) ? asRecords(body.input).filter(isOwn) : body.input,
    tools: body.tools ? asRecords(body.tools).filter((tool) => !isIdleWebSearch(tool)) : undefined,
    store: false,
  };
}

function writeItems(message: Message): Json[] {
  if (message.role === "assistant") return message.parts.flatMap(writeAssistantItem);
  if (message.role === "user") return [{ type: "message", role: "user", content: message.parts.map(writePart) }];
  const isText = message.parts.every((part) => part.type === "text");
  const output = isText ? textOf(message.parts) : message.parts.map(writePart);
  return [{ type: "function_call_output", call_id: message.callId, output }];
}

function writePart(part: ContentPart): Json {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return { type: "input_image", image_url: dataUrl(part), detail: "auto" };
}

function writeAssistantItem(part: AssistantPart): Json[] {
  if (part.type === "text") {
    return [{ type: "message", role: "assistant", content: [{ type: "output_text", text: part.text }] }];
  }
  if (part.type === "tool_call") {
    return [{ type: "function_call", call_id: part.id, name: part.name, arguments: part.arguments }];
  }
  if (part.seal?.dialect !== "responses") return [];
  const encrypted = asText(part.seal.data.encrypted_content);
  if (!encrypted) return [{ type: "reasoning", summary: [], content: [{ type: "reasoning_text", text: part.text }] }];
  const summary = part.text ? [{ type: "summary_text", text: part.text }] : [];
  return [{ type: "reasoning", summary, encrypted_content: encrypted }];
}

function writeTools({ tools = [], toolChoice, parallelToolCalls }: ModelRequest): Json {
  if (tools.length === 0) return {};
  return {
    tools: tools.map(({ name, description, inputSchema, strict }) => ({
      type: "function",
      name,
      description: description || undefined,
      parameters: inputSchema,
      // Here alone it is on unless stated, which would make every optional argument required.
      strict: strict ?? false,
    })),
    tool_choice: typeof toolChoice === "object" ? { type: "function", ...toolChoice } : toolChoice,
    parallel_tool_calls: parallelToolCalls,
  };
}

function writeFormat(json: NonNullable<ModelRequest["json"]>): Json {
  return json.schema ? { type: "json_schema", ...json, name: json.name ?? "answer" } : { type: "json_object" };
}
