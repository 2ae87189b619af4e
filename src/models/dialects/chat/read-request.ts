import * as z from "zod";
import { textOf } from "../../history.ts";
import type { AssistantPart, ContentPart, FunctionTool, ToolChoice } from "../../model.ts";
import {
  addInstruction,
  CommonFields,
  Content,
  type Conversation,
  checked,
  checkedBody,
  FunctionDefinition,
  functionTool,
  hostedTool,
  imageFromDataUrl,
  jsonFormat,
  OutputCap,
  partsOf,
  reasoningEffort,
  remoteContent,
  Typed,
  unsupported,
  WithText,
} from "../client-input.ts";
import type { ClientRequest } from "../codec.ts";
import { asRecord, asText, type Json } from "../wire.ts";
import { replyWriter } from "./write-reply.ts";

const ToolCall = z.object({
  id: z.string().min(1),
  function: z.object({ name: z.string().min(1), arguments: z.string().nullish() }),
});

const ChatMessage = z.looseObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: Content.nullish(),
  tool_calls: z.array(ToolCall).nullish(),
});

const Body = CommonFields.extend({
  messages: z.array(ChatMessage).min(1),
  tools: z.array(Typed).nullish(),
  tool_choice: z.union([z.enum(["auto", "none", "required"]), Typed]).nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  max_completion_tokens: OutputCap,
  max_tokens: OutputCap,
  stop: z.union([z.string(), z.array(z.string())]).nullish(),
  n: z.int().min(1).nullish(),
});

/** The switches for a provider's own search: OpenAI's, xAI's and OpenRouter's. */
const HOSTED_TOOL_FIELDS = ["web_search_options", "search_parameters", "plugins"];
const UNTRANSLATABLE_FIELDS = ["functions", "audio", "logprobs"];

export function readRequest(raw: unknown): ClientRequest {
  const body = checkedBody(Body, raw);
  const hosted = HOSTED_TOOL_FIELDS.find((field) => body[field]);
  if (hosted) throw hostedTool(hosted, hosted);

  const untranslatable = UNTRANSLATABLE_FIELDS.filter((field) => body[field]);
  if ((body.n ?? 1) > 1) untranslatable.push("n");
  const conversation: Conversation = { system: [], messages: [], untranslatable };
  for (const [index, message] of body.messages.entries()) readMessage(message, `messages[${index}]`, conversation);

  const format = asRecord(body.response_format);
  return {
    model: body.model,
    stream: body.stream ?? false,
    untranslatable,
    replyWriter,
    request: {
      system: conversation.system.join("\n\n"),
      messages: conversation.messages,
      tools: body.tools?.map((tool, index) => readTool(tool, `tools[${index}]`)),
      toolChoice: readToolChoice(body.tool_choice, untranslatable),
      parallelToolCalls: body.parallel_tool_calls ?? undefined,
      maxOutputTokens: body.max_completion_tokens ?? body.max_tokens ?? undefined,
      temperature: body.temperature ?? undefined,
      topP: body.top_p ?? undefined,
      stop: body.stop ? [body.stop].flat() : undefined,
      reasoningEffort: reasoningEffort(body.reasoning_effort),
      json: jsonFormat(format.type, asRecord(format.json_schema)),
    },
  };
}

function readMessage(message: z.infer<typeof ChatMessage>, param: string, conversation: Conversation): void {
  const parts = partsOf(message.content).flatMap((part, index) =>
    readPart(part, `${param}.content[${index}]`, conversation.untranslatable),
  );
  if (message.role === "user") {
    conversation.messages.push({ role: "user", parts });
  } else if (message.role === "tool") {
    const callId = checked(z.string().min(1), message.tool_call_id, `${param}.tool_call_id`);
    conversation.messages.push({ role: "tool", callId, parts });
  } else if (message.role === "assistant") {
    conversation.messages.push({ role: "assistant", parts: assistantParts(message, textOf(parts)) });
  } else {
    addInstruction(conversation, textOf(parts));
  }
}

function assistantParts(message: z.infer<typeof ChatMessage>, text: string): AssistantPart[] {
  const parts: AssistantPart[] = [];
  const reasoning = asText(message.reasoning_content) || asText(message.reasoning);
  if (reasoning) parts.push({ type: "reasoning", text: reasoning });
  if (text) parts.push({ type: "text", text });
  for (const call of message.tool_calls ?? []) {
    parts.push({
      type: "tool_call",
      id: call.id,
      name: call.function.name,
      arguments: call.function.arguments || "{}",
    });
  }
  return parts;
}

function readPart(part: z.infer<typeof Typed>, param: string, untranslatable: string[]): ContentPart[] {
  switch (part.type) {
    case "text":
      return [{ type: "text", text: checked(WithText, part, param).text }];
    case "refusal":
      return [{ type: "text", text: asText(part.refusal) }];
    case "image_url":
      return [imageFromDataUrl(asRecord(part.image_url).url ?? part.image_url, `${param}.image_url`)];
    case "input_audio":
    case "file":
      if (!holdsOnlyData(asRecord(part[part.type]))) throw remoteContent(`${param}.${part.type}`);
      untranslatable.push(param);
      return [];
    default:
      throw unsupported(`${param}.type`, part.type);
  }
}

/** Some servers also take a URL where base64 belongs. */
function holdsOnlyData(attachment: Json): boolean {
  const data = asText(attachment.file_data) || asText(attachment.data);
  const isInline = data.startsWith("data:") || (data !== "" && !data.includes(":"));
  return isInline && !attachment.file_id && !attachment.url && !attachment.file_url;
}

function readTool(tool: z.infer<typeof Typed>, param: string): FunctionTool {
  if (tool.type !== "function") throw hostedTool(`${param}.type`, tool.type);
  return functionTool(checked(FunctionDefinition, tool.function, `${param}.function`));
}

function readToolChoice(choice: z.infer<typeof Body>["tool_choice"], untranslatable: string[]): ToolChoice | undefined {
  if (!choice || typeof choice === "string") return choice ?? undefined;
  if (choice.type === "function")
    return checked(z.object({ name: z.string() }), choice.function, "tool_choice.function");
  if (choice.type !== "allowed_tools") throw hostedTool("tool_choice.type", choice.type);
  untranslatable.push("tool_choice");
  return undefined;
}
