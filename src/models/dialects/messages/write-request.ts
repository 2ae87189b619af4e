import type { Endpoint } from "../../endpoint.ts";
import type { AssistantPart, ContentPart, Message, ModelRequest, ToolCallPart, ToolChoice } from "../../model.ts";
import { isPackedSeal } from "../seal.ts";
import { asCount, asRecord, asRecords, asText, type Json, parseRecord } from "../wire.ts";

/** This dialect needs a cap. Every current model takes this one. */
const DEFAULT_OUTPUT_TOKENS = 8192;
const MAX_TEMPERATURE = 1;

export function writeRequest(request: ModelRequest, endpoint: Endpoint, stream: boolean): Json {
  const { toolChoice, temperature, json } = request;
  // Thinking rules out a forced call and any setting for sampling.
  const effort = toolChoice === "required" || typeof toolChoice === "object" ? undefined : request.reasoningEffort;
  const sampling =
    temperature === undefined ? { top_p: request.topP } : { temperature: Math.min(temperature, MAX_TEMPERATURE) };
  const format = json?.schema && { type: "json_schema", schema: json.schema };
  const system = [request.system, json && !format && "Answer with one JSON object and nothing else."];
  return {
    model: endpoint.upstreamName,
    max_tokens: request.maxOutputTokens ?? endpoint.info.max_output_tokens ?? DEFAULT_OUTPUT_TOKENS,
    system: system.filter(Boolean).join("\n\n") || undefined,
    messages: writeTurns(request.messages),
    ...writeTools(request),
    ...(effort ? { thinking: { type: "adaptive" } } : sampling),
    stop_sequences: request.stop,
    output_config: effort || format ? { effort, format } : undefined,
    // The other providers cache a prompt unasked. Anthropic does so on request, and other servers refuse the field.
    cache_control: endpoint.info.provider === "anthropic" ? { type: "ephemeral" } : undefined,
    stream,
  };
}

export function forwardRequest(body: Json, endpoint: Endpoint): Json {
  // Thinking from a turn that another model answered would be refused as forged.
  const isForeign = ({ type, signature }: Json): boolean =>
    type === "thinking" && (isPackedSeal(signature) || (!signature && endpoint.info.provider === "anthropic"));
  const messages = asRecords(body.messages).flatMap((turn) => {
    if (!asRecords(turn.content).some(isForeign)) return [turn];
    const content = asRecords(turn.content).filter((block) => !isForeign(block));
    return content.length > 0 ? [{ ...turn, content }] : [];
  });
  return { ...body, model: endpoint.upstreamName, messages };
}

const MIN_THINKING_TOKENS = 1024;

/** The budget for thinking must stay below the cap on output, which may have been lowered. */
export function withinCap(body: Json): Json {
  const thinking = asRecord(body.thinking);
  const budget = asCount(thinking.budget_tokens);
  const cap = asCount(body.max_tokens) ?? 0;
  if (budget === undefined || budget < cap) return body;
  return { ...body, thinking: cap > MIN_THINKING_TOKENS ? { ...thinking, budget_tokens: cap - 1 } : undefined };
}

function writeTurns(messages: readonly Message[]): Json[] {
  const turns: { role: string; content: Json[] }[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...writeBlocks(message));
    else turns.push({ role, content: writeBlocks(message) });
  }
  return turns;
}

function writeBlocks(message: Message): Json[] {
  if (message.role === "user") return message.parts.map(writePart);
  if (message.role === "assistant") return message.parts.flatMap(writeAssistantBlock);
  const content = message.parts.length > 0 ? message.parts.map(writePart) : undefined;
  return [
    { type: "tool_result", tool_use_id: callId(message.callId), content, is_error: message.isError || undefined },
  ];
}

function writePart(part: ContentPart): Json {
  if (part.type === "text") return { type: "text", text: part.text };
  return { type: "image", source: { type: "base64", media_type: part.mediaType, data: part.base64 } };
}

function writeAssistantBlock(part: AssistantPart): Json[] {
  if (part.type === "text") return [writePart(part)];
  if (part.type === "tool_call") return [{ ...writeCall(part), id: callId(part.id) }];
  // Thinking without its own signature is refused.
  if (part.seal?.dialect !== "messages") return [];
  const { signature, redacted } = part.seal.data;
  if (redacted) return [{ type: "redacted_thinking", data: asText(redacted) }];
  return [{ type: "thinking", thinking: part.text, signature: asText(signature) }];
}

/** `input` must be an object. Arguments that are not one are kept in sight, so that no tool runs as if given none. */
export function writeCall({ id, name, arguments: text }: ToolCallPart): Json {
  return { type: "tool_use", id, name, input: parseRecord(text) ?? { malformed_arguments: text } };
}

/** Anthropic allows fewer characters in an id than the other providers use. */
const callId = (id: string): string => id.replace(/[^A-Za-z0-9_-]/g, "_");

function writeTools({ tools = [], toolChoice, parallelToolCalls }: ModelRequest): Json {
  if (tools.length === 0) return {};
  const serial = parallelToolCalls === false && toolChoice !== "none" ? { disable_parallel_tool_use: true } : undefined;
  return {
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description: description || undefined,
      input_schema: inputSchema,
    })),
    tool_choice: toolChoice || serial ? { ...writeToolChoice(toolChoice ?? "auto"), ...serial } : undefined,
  };
}

function writeToolChoice(choice: ToolChoice): Json {
  if (typeof choice === "object") return { type: "tool", name: choice.name };
  return { type: choice === "required" ? "any" : choice };
}
