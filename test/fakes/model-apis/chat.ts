import type { AssistantPart, ContentPart, Message } from "../../../src/models/model.ts";
import {
  type Counts,
  CREATED,
  halves,
  imageAt,
  type Json,
  type ModelApi,
  openAiError,
  type Reply,
  type Request,
  words,
} from "./api.ts";

/** OpenAI's Chat Completions, with reasoning in llama.cpp's field. */
export const chat: ModelApi = { path: "/v1/chat/completions", read, reply, error: openAiError };

const FINISH_REASONS = { end: "stop", tool_calls: "tool_calls", length: "length", refusal: "content_filter" };

function read(body: any): Request {
  const isInstruction = ({ role }: any) => role === "system" || role === "developer";
  return {
    system: body.messages
      .filter(isInstruction)
      .flatMap(({ content }: any) => readContent(content))
      .map(({ text }: any) => text)
      .join("\n\n"),
    messages: body.messages.filter((message: any) => !isInstruction(message)).map(readMessage),
    tools: body.tools?.map(({ function: { name, description, parameters } }: any) => ({
      name,
      description,
      inputSchema: parameters,
    })),
  };
}

function readMessage(message: any): Message {
  const parts = readContent(message.content);
  if (message.role === "user") return { role: "user", parts };
  if (message.role === "tool") return { role: "tool", callId: message.tool_call_id, parts };
  if (message.role !== "assistant") throw new Error(`There is no role "${message.role}".`);
  const reasoning = message.reasoning_content ? [{ type: "reasoning", text: message.reasoning_content }] : [];
  const calls = (message.tool_calls ?? []).map(({ id, function: call }: any) => ({
    type: "tool_call",
    id,
    name: call.name,
    arguments: call.arguments,
  }));
  return { role: "assistant", parts: [...reasoning, ...parts, ...calls] };
}

function readContent(content: any): ContentPart[] {
  if (!content) return [];
  if (typeof content === "string") return [{ type: "text", text: content }];
  return content.map((part: any) => {
    if (part.type === "text") return { type: "text", text: part.text };
    if (part.type === "image_url") return imageAt(part.image_url.url);
    throw new Error(`There is no part "${part.type}".`);
  });
}

function reply(body: any): Reply {
  const head = { id: "chatcmpl-scripted", object: "chat.completion.chunk", created: CREATED, model: body.model };
  const chunk = (delta: Json, finish_reason: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  });
  let callCount = 0;

  return {
    start: () => [chunk({ role: "assistant", content: "" })],
    part(part) {
      if (part.type === "text") return words(part.text).map((content) => chunk({ content }));
      if (part.type === "reasoning") return words(part.text).map((reasoning_content) => chunk({ reasoning_content }));
      const index = callCount++;
      return [
        chunk({ tool_calls: [{ index, id: part.id, type: "function", function: { name: part.name, arguments: "" } }] }),
        ...halves(part.arguments).map((half) => chunk({ tool_calls: [{ index, function: { arguments: half } }] })),
      ];
    },
    end: ({ stop, counts }) => [
      chunk({}, FINISH_REASONS[stop]),
      ...(body.stream_options?.include_usage ? [{ ...head, choices: [], usage: usage(counts) }] : []),
      "data: [DONE]\n\n",
    ],
    fail: (status, message) => [openAiError(status, message)],
    whole: ({ parts, stop, counts }) => ({
      ...head,
      object: "chat.completion",
      choices: [{ index: 0, message: wholeMessage(parts), finish_reason: FINISH_REASONS[stop] }],
      usage: usage(counts),
    }),
  };
}

function wholeMessage(parts: AssistantPart[]): Json {
  const joined = (type: "text" | "reasoning") => parts.map((part) => (part.type === type ? part.text : "")).join("");
  const calls = parts
    .filter((part) => part.type === "tool_call")
    .map((call) => ({ id: call.id, type: "function", function: { name: call.name, arguments: call.arguments } }));
  return {
    role: "assistant",
    content: joined("text") || null,
    reasoning_content: joined("reasoning") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

function usage({ input, cached, output }: Counts): Json {
  return {
    prompt_tokens: input,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens: output,
    completion_tokens_details: { reasoning_tokens: 0 },
    total_tokens: input + output,
  };
}
