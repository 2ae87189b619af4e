import type { AssistantPart, ContentPart, Message } from "../../../src/models/model.ts";
import { type Counts, halves, type Json, type ModelApi, type Reply, type Request, words } from "./api.ts";

/** Anthropic's Messages. */
export const messages: ModelApi = { path: "/v1/messages", read, reply, error };

const SIGNATURE = "scripted-signature";
const STOP_REASONS = { end: "end_turn", tool_calls: "tool_use", length: "max_tokens", refusal: "refusal" };
const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function read(body: any): Request {
  if (!body.max_tokens) throw new Error("max_tokens is required.");
  const instructions = body.messages.filter(({ role }: any) => role === "system").map(({ content }: any) => content);
  return {
    system: [body.system, ...instructions]
      .flatMap(blocksOf)
      .map(({ text }) => text)
      .join("\n\n"),
    messages: body.messages.flatMap(readTurn),
    tools: body.tools?.map(({ name, description, input_schema }: any) => ({
      name,
      description,
      inputSchema: input_schema,
    })),
  };
}

const blocksOf = (content: any): any[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

function readTurn({ role, content }: any): Message[] {
  const blocks = blocksOf(content);
  if (role === "system") return [];
  if (role === "assistant") return [{ role, parts: blocks.map(readAssistantBlock) }];
  if (role !== "user") throw new Error(`There is no role "${role}".`);
  const turn: Message[] = [];
  for (const block of blocks) {
    const last = turn.at(-1);
    if (block.type === "tool_result") {
      const parts = blocksOf(block.content).map(readBlock);
      turn.push({ role: "tool", callId: block.tool_use_id, parts, isError: block.is_error });
    } else if (last?.role === "user") last.parts.push(readBlock(block));
    else turn.push({ role, parts: [readBlock(block)] });
  }
  return turn;
}

function readBlock({ type, text, source }: any): ContentPart {
  if (type === "text") return { type, text };
  if (type === "image") return { type, mediaType: source.media_type, base64: source.data };
  throw new Error(`A block "${type}" cannot stand here.`);
}

function readAssistantBlock({ type, text, thinking = "", signature, id, name, input }: any): AssistantPart {
  if (type === "text") return { type, text };
  if (type === "tool_use") return { type: "tool_call", id, name, arguments: JSON.stringify(input) };
  if (type === "thinking" && !signature) throw new Error("A thinking block needs its signature.");
  if (type === "thinking" || type === "redacted_thinking") return { type: "reasoning", text: thinking };
  throw new Error(`A block "${type}" cannot stand here.`);
}

function reply(body: any): Reply {
  const head = { id: "msg_scripted", type: "message", role: "assistant", model: body.model, stop_sequence: null };
  let blockCount = 0;

  return {
    start: (counts) => [
      {
        type: "message_start",
        message: { ...head, content: [], stop_reason: null, usage: usage({ ...counts, output: 0 }) },
      },
      { type: "ping" },
    ],
    part(part) {
      const index = blockCount++;
      const [content_block, ...deltas] = streamedBlock(part);
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    },
    end: ({ stop, counts }) => [
      { type: "message_delta", delta: { stop_reason: STOP_REASONS[stop], stop_sequence: null }, usage: usage(counts) },
      { type: "message_stop" },
    ],
    fail: (status, message) => [error(status, message)],
    whole: ({ parts, stop, counts }) => ({
      ...head,
      content: parts.map(wholeBlock),
      stop_reason: STOP_REASONS[stop],
      usage: usage(counts),
    }),
  };
}

/** The empty block, and then its deltas. */
function streamedBlock(part: AssistantPart): Json[] {
  if (part.type === "tool_call") {
    return [
      { type: "tool_use", id: part.id, name: part.name, input: {} },
      ...halves(part.arguments).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ];
  }
  if (part.type === "text")
    return [{ type: "text", text: "" }, ...words(part.text).map((text) => ({ type: "text_delta", text }))];
  return [
    { type: "thinking", thinking: "" },
    ...words(part.text).map((thinking) => ({ type: "thinking_delta", thinking })),
    { type: "signature_delta", signature: SIGNATURE },
  ];
}

function wholeBlock(part: AssistantPart): Json {
  if (part.type === "text") return { type: "text", text: part.text };
  if (part.type === "reasoning") return { type: "thinking", thinking: part.text, signature: SIGNATURE };
  return { type: "tool_use", id: part.id, name: part.name, input: JSON.parse(part.arguments || "{}") };
}

/** Unlike OpenAI's, this count of input leaves out what came from the cache. */
function usage({ input, cached, output }: Counts): Json {
  return {
    input_tokens: input - cached,
    cache_read_input_tokens: cached,
    cache_creation_input_tokens: 0,
    output_tokens: output,
  };
}

function error(status: number, message: string): Json {
  return { type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } };
}
