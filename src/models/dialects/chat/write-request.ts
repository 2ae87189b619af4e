import type { Endpoint } from "../../endpoint.ts";
import { textOf } from "../../history.ts";
import type { AssistantMessage, ContentPart, Message, ModelRequest, ToolCallPart } from "../../model.ts";
import { asRecord, dataUrl, type Json } from "../wire.ts";

export function writeRequest(request: ModelRequest, endpoint: Endpoint, stream: boolean): Json {
  const isOpenAi = endpoint.info.provider === "openai";
  const system = request.system ? [{ role: "system", content: request.system }] : [];
  return {
    model: endpoint.upstreamName,
    messages: [...system, ...writeMessages(request.messages, !isOpenAi)],
    ...writeTools(request),
    [isOpenAi ? "max_completion_tokens" : "max_tokens"]: request.maxOutputTokens,
    temperature: request.temperature,
    top_p: request.topP,
    stop: request.stop,
    reasoning_effort: request.reasoningEffort,
    response_format: writeFormat(request.json),
    stream,
    stream_options: stream ? { include_usage: true } : undefined,
  };
}

export function forwardRequest(body: Json, endpoint: Endpoint): Json {
  const forwarded: Json = { ...body, model: endpoint.upstreamName, store: undefined };
  // The ledger needs the count even when the client does not.
  if (body.stream) forwarded.stream_options = { ...asRecord(body.stream_options), include_usage: true };
  // Ollama reads only the older name.
  if (endpoint.info.provider === "ollama") forwarded.max_tokens ??= body.max_completion_tokens;
  return forwarded;
}

function writeMessages(messages: readonly Message[], takesReasoning: boolean): Json[] {
  const written: Json[] = [];
  // A result can hold only text here, so its images follow the last result as a message from the user.
  let images: ContentPart[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === "assistant") {
      written.push(writeAssistant(message, takesReasoning));
    } else if (message.role === "user") {
      written.push({ role: "user", content: writeContent([...images, ...message.parts]) });
      images = [];
    } else {
      written.push({ role: "tool", tool_call_id: message.callId, content: textOf(message.parts) || "(no text)" });
      images.push(...message.parts.filter((part) => part.type === "image"));
      const next = messages[index + 1];
      if (images.length > 0 && (next === undefined || next.role === "assistant")) {
        written.push({ role: "user", content: writeContent(images) });
        images = [];
      }
    }
  }
  return written;
}

function writeContent(parts: readonly ContentPart[]): string | Json[] {
  if (parts.every((part) => part.type === "text")) return textOf(parts);
  return parts.map((part) =>
    part.type === "text" ? { type: "text", text: part.text } : { type: "image_url", image_url: { url: dataUrl(part) } },
  );
}

function writeAssistant({ parts }: AssistantMessage, takesReasoning: boolean): Json {
  const thoughts = parts
    .filter((part) => part.type === "reasoning")
    .filter(({ seal }) => !seal || seal.dialect === "chat");
  const seals = thoughts.map(({ seal }) => seal?.data ?? {});
  const reasoningField = seals.some(({ field }) => field === "reasoning") ? "reasoning" : "reasoning_content";
  const calls = parts
    .filter((part) => part.type === "tool_call")
    .map((call) => ({
      ...writeCall(call),
      extra_content: seals.find((seal) => seal.call_id === call.id)?.extra_content,
    }));
  return {
    role: "assistant",
    content: textOf(parts) || null,
    [reasoningField]: (takesReasoning && thoughts.map(({ text }) => text).join("")) || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

export function writeCall(call: ToolCallPart): Json {
  return { id: call.id, type: "function", function: { name: call.name, arguments: call.arguments } };
}

function writeTools({ tools = [], toolChoice, parallelToolCalls }: ModelRequest): Json {
  if (tools.length === 0) return {};
  return {
    tools: tools.map(({ name, description, inputSchema, strict }) => ({
      type: "function",
      function: { name, description: description || undefined, parameters: inputSchema, strict },
    })),
    tool_choice: typeof toolChoice === "object" ? { type: "function", function: toolChoice } : toolChoice,
    parallel_tool_calls: parallelToolCalls,
  };
}

function writeFormat(json: ModelRequest["json"]): Json | undefined {
  if (json === undefined) return undefined;
  if (json.schema === undefined) return { type: "json_object" };
  return { type: "json_schema", json_schema: { ...json, name: json.name ?? "answer" } };
}
