import * as z from "zod";
import { textOf } from "../../history.ts";
import type { AssistantPart, ContentPart, ToolChoice } from "../../model.ts";
import {
  addInstruction,
  BadRequest,
  CommonFields,
  Content,
  type Conversation,
  checked,
  checkedBody,
  hostedTool,
  imageFromDataUrl,
  jsonFormat,
  OutputCap,
  partsOf,
  reasoningEffort,
  remoteContent,
  storedState,
  Typed,
  unsupported,
  WithText,
} from "../client-input.ts";
import type { ClientRequest } from "../codec.ts";
import { requestMessages } from "../request-messages.ts";
import { isPackedSeal, unpackSeal } from "../seal.ts";
import { asRecord, asText, type Json } from "../wire.ts";
import { reasoningText } from "./read-reply.ts";
import { flatName, readTools } from "./tools.ts";
import { replyWriter } from "./write-reply.ts";

const Item = z.looseObject({ type: z.string().nullish() });

const Body = CommonFields.extend({
  input: z.union([z.string().min(1), z.array(Item).min(1)], { error: "give text, or a list of items" }),
  instructions: z.string().nullish(),
  tools: z.array(Typed).nullish(),
  tool_choice: z.union([z.enum(["auto", "none", "required"]), Typed]).nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  max_output_tokens: OutputCap,
});

const MessageItem = z.object({ role: z.enum(["system", "developer", "user", "assistant"]), content: Content });
const Named = z.object({ name: z.string().min(1), namespace: z.string().nullish() });
const CallItem = Named.extend({
  call_id: z.string().min(1),
  arguments: z.string().nullish(),
  input: z.string().nullish(),
});
const ResultItem = z.object({ call_id: z.string().min(1), output: Content });

/** To ignore one of these would lose a part of the conversation unnoticed. */
const STATE_FIELDS = ["previous_response_id", "conversation", "background", "prompt"];

export function readRequest(raw: unknown): ClientRequest {
  const stateful = STATE_FIELDS.find((field) => asRecord(raw)[field]);
  if (stateful) throw storedState(stateful);
  const body = checkedBody(Body, raw);
  const tools = readTools(body.tools ?? []);

  const conversation: Conversation = { system: [], messages: [], untranslatable: [] };
  addInstruction(conversation, body.instructions ?? "");
  const items = typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
  for (const [index, item] of items.entries()) readItem(item, `input[${index}]`, conversation);

  const format = asRecord(asRecord(body.text).format);
  return {
    model: body.model,
    stream: body.stream ?? false,
    untranslatable: conversation.untranslatable,
    replyWriter: (model) => replyWriter(model, tools),
    request: {
      system: conversation.system.join("\n\n"),
      messages: conversation.messages,
      tools: [...tools.values()].map(({ flat }) => flat),
      toolChoice: readToolChoice(body.tool_choice, conversation.untranslatable),
      parallelToolCalls: body.parallel_tool_calls ?? undefined,
      maxOutputTokens: body.max_output_tokens ?? undefined,
      temperature: body.temperature ?? undefined,
      topP: body.top_p ?? undefined,
      reasoningEffort: reasoningEffort(asRecord(body.reasoning).effort),
      json: jsonFormat(format.type, format),
    },
  };
}

function readItem(item: Json, param: string, conversation: Conversation): void {
  const { messages, untranslatable } = conversation;
  const content = (given: z.infer<typeof Content>, field: string): ContentPart[] =>
    partsOf(given).flatMap((part, index) => readPart(part, `${param}.${field}[${index}]`, untranslatable));

  const type = asText(item.type) || (item.id && !item.role ? "item_reference" : "message");
  switch (type) {
    case "message": {
      const message = checked(MessageItem, item, param);
      const parts = content(message.content, "content");
      if (message.role === "user") messages.push({ role: "user", parts });
      else if (message.role === "assistant")
        messages.push({ role: "assistant", parts: [{ type: "text", text: textOf(parts) }] });
      else addInstruction(conversation, textOf(parts));
      return;
    }
    case "reasoning":
      messages.push({ role: "assistant", parts: [readReasoning(item)] });
      return;
    case "function_call":
    case "custom_tool_call":
      messages.push({ role: "assistant", parts: [readCall(checked(CallItem, item, param), type)] });
      return;
    case "function_call_output":
    case "custom_tool_call_output": {
      const result = checked(ResultItem, item, param);
      messages.push({ role: "tool", callId: result.call_id, parts: content(result.output, "output") });
      return;
    }
    case "item_reference":
      throw storedState(`${param}.type`, `${param}: item_reference`);
    case "additional_tools":
      throw new BadRequest(`${param}.type`, requestMessages.additional_tools({ param }));
    default:
      throw unsupported(`${param}.type`, type);
  }
}

function readReasoning(item: Json): AssistantPart {
  const seal = isPackedSeal(item.encrypted_content) ? unpackSeal(item.encrypted_content) : undefined;
  return { type: "reasoning", text: reasoningText(item), seal };
}

function readCall(call: z.infer<typeof CallItem>, type: string): AssistantPart {
  const text = type === "custom_tool_call" ? JSON.stringify({ input: call.input ?? "" }) : call.arguments || "{}";
  return { type: "tool_call", id: call.call_id, name: flatName(call.namespace, call.name), arguments: text };
}

function readPart(part: z.infer<typeof Typed>, param: string, untranslatable: string[]): ContentPart[] {
  switch (part.type) {
    case "text":
    case "input_text":
    case "output_text":
      return [{ type: "text", text: checked(WithText, part, param).text }];
    case "refusal":
      return [{ type: "text", text: asText(part.refusal) }];
    case "input_image":
      if (part.file_id) throw remoteContent(`${param}.file_id`);
      return [imageFromDataUrl(part.image_url, `${param}.image_url`)];
    case "input_file":
      if (part.file_id || part.file_url || !asText(part.file_data).startsWith("data:")) throw remoteContent(param);
      untranslatable.push(param);
      return [];
    default:
      throw unsupported(`${param}.type`, part.type);
  }
}

function readToolChoice(choice: z.infer<typeof Body>["tool_choice"], untranslatable: string[]): ToolChoice | undefined {
  if (!choice || typeof choice === "string") return choice ?? undefined;
  if (choice.type === "function" || choice.type === "custom") {
    const { namespace, name } = checked(Named, choice, "tool_choice");
    return { name: flatName(namespace, name) };
  }
  if (choice.type !== "allowed_tools") throw hostedTool("tool_choice.type", choice.type);
  untranslatable.push("tool_choice");
  return undefined;
}
