import * as z from "zod";
import { textOf } from "../../history.ts";
import type { AssistantPart, ContentPart, FunctionTool, ReasoningEffort, ToolChoice } from "../../model.ts";
import {
  addInstruction,
  CommonFields,
  Content,
  type Conversation,
  checked,
  checkedBody,
  functionTool,
  hostedTool,
  jsonFormat,
  partsOf,
  reasoningEffort,
  remoteContent,
  Schema,
  type Typed,
  unsupported,
  WithText,
} from "../client-input.ts";
import type { ClientRequest } from "../codec.ts";
import { isPackedSeal, unpackSeal } from "../seal.ts";
import { asCount, asRecord, asText, type Json } from "../wire.ts";
import { replyWriter } from "./write-reply.ts";

type Block = z.infer<typeof Typed>;

const Turn = z.object({ role: z.enum(["user", "assistant", "system"]), content: Content });

const Choice = z.object({
  type: z.enum(["auto", "none", "any", "tool"]),
  name: z.string().nullish(),
  disable_parallel_tool_use: z.boolean().nullish(),
});

const Body = CommonFields.extend({
  max_tokens: z.int().min(1),
  messages: z.array(Turn).min(1),
  system: Content.nullish(),
  tools: z.array(z.looseObject({ type: z.string().nullish() })).nullish(),
  tool_choice: Choice.nullish(),
  stop_sequences: z.array(z.string()).nullish(),
});

const Tool = z.object({
  name: z.string().min(1),
  description: z.string().nullish(),
  input_schema: Schema,
  strict: z.boolean().nullish(),
});
const ToolUse = z.object({ id: z.string().min(1), name: z.string().min(1), input: Schema.nullish() });
const ToolResult = z.object({
  tool_use_id: z.string().min(1),
  content: Content.nullish(),
  is_error: z.boolean().nullish(),
});
const Base64Source = z.object({ media_type: z.string().min(1), data: z.string().min(1) });

/** Claude Code's first system block. It is meant for Anthropic's billing, and changes often enough to spoil a cache. */
const ATTRIBUTION = /^x-anthropic-billing-header:.*\n?/;

export function readRequest(raw: unknown): ClientRequest {
  const body = checkedBody(Body, raw);
  if (body.container) throw hostedTool("container", "container");
  if ([body.mcp_servers ?? []].flat().length > 0) throw hostedTool("mcp_servers", "mcp_servers");

  const conversation: Conversation = { system: [], messages: [], untranslatable: [] };
  for (const part of readContent(partsOf(body.system), "system", conversation)) {
    addInstruction(conversation, textOf([part]).replace(ATTRIBUTION, ""));
  }
  for (const [index, turn] of body.messages.entries()) readTurn(turn, `messages[${index}].content`, conversation);

  const format = asRecord(asRecord(body.output_config).format ?? body.output_format);
  return {
    model: body.model,
    stream: body.stream ?? false,
    untranslatable: conversation.untranslatable,
    replyWriter,
    request: {
      system: conversation.system.join("\n\n"),
      messages: conversation.messages,
      tools: body.tools?.map((tool, index) => readTool(tool, `tools[${index}]`)),
      toolChoice: body.tool_choice ? readToolChoice(body.tool_choice) : undefined,
      parallelToolCalls: body.tool_choice?.disable_parallel_tool_use ? false : undefined,
      maxOutputTokens: body.max_tokens,
      temperature: body.temperature ?? undefined,
      topP: body.top_p ?? undefined,
      stop: body.stop_sequences ?? undefined,
      reasoningEffort: readEffort(body),
      json: jsonFormat(format.type, format),
    },
  };
}

function readTurn({ role, content }: z.infer<typeof Turn>, param: string, conversation: Conversation): void {
  const blocks = partsOf(content);
  if (role === "system") {
    addInstruction(conversation, textOf(readContent(blocks, param, conversation)));
  } else if (role === "assistant") {
    const parts = blocks.map((block, index) => readAssistantBlock(block, `${param}[${index}]`));
    conversation.messages.push({ role, parts });
  } else {
    for (const [index, block] of blocks.entries()) readUserBlock(block, `${param}[${index}]`, conversation);
  }
}

function readUserBlock(block: Block, param: string, conversation: Conversation): void {
  if (block.type !== "tool_result") {
    conversation.messages.push({ role: "user", parts: readBlock(block, param, conversation) });
    return;
  }
  const result = checked(ToolResult, block, param);
  const parts = readContent(partsOf(result.content), `${param}.content`, conversation);
  conversation.messages.push({
    role: "tool",
    callId: result.tool_use_id,
    parts,
    isError: result.is_error ?? undefined,
  });
}

function readContent(blocks: readonly Block[], param: string, conversation: Conversation): ContentPart[] {
  return blocks.flatMap((block, index) => readBlock(block, `${param}[${index}]`, conversation));
}

function readBlock(block: Block, param: string, conversation: Conversation): ContentPart[] {
  const source = asRecord(block.source);
  switch (block.type) {
    case "text":
      return [{ type: "text", text: checked(WithText, block, param).text }];
    case "image": {
      if (source.type !== "base64") throw remoteContent(`${param}.source`);
      const { media_type, data } = checked(Base64Source, source, `${param}.source`);
      return [{ type: "image", mediaType: media_type, base64: data }];
    }
    case "document":
      if (source.type === "text") return [{ type: "text", text: asText(source.data) }];
      if (source.type !== "base64") throw remoteContent(`${param}.source`);
      conversation.untranslatable.push(param);
      return [];
    // The answer of Claude Code's tool search. In translation no tool is deferred, so the model has it already.
    case "tool_reference":
      return [{ type: "text", text: `The tool ${asText(block.tool_name)} is available.` }];
    default:
      throw unsupported(`${param}.type`, block.type);
  }
}

function readAssistantBlock(block: Block, param: string): AssistantPart {
  switch (block.type) {
    case "text":
      return { type: "text", text: checked(WithText, block, param).text };
    case "thinking":
    case "redacted_thinking": {
      const seal = isPackedSeal(block.signature) ? unpackSeal(block.signature) : undefined;
      return { type: "reasoning", text: asText(block.thinking), seal };
    }
    case "tool_use": {
      const { id, name, input } = checked(ToolUse, block, param);
      return { type: "tool_call", id, name, arguments: JSON.stringify(input ?? {}) };
    }
    default:
      throw unsupported(`${param}.type`, block.type);
  }
}

function readTool(tool: Json, param: string): FunctionTool {
  if (tool.type && tool.type !== "custom") throw hostedTool(`${param}.type`, asText(tool.type));
  const definition = checked(Tool, tool, param);
  return functionTool({ ...definition, parameters: definition.input_schema });
}

function readToolChoice({ type, name }: z.infer<typeof Choice>): ToolChoice {
  if (type === "tool") return { name: checked(z.string().min(1), name ?? undefined, "tool_choice.name") };
  return type === "any" ? "required" : type;
}

const LOW_EFFORT_BUDGET_TOKENS = 4096;
const HIGH_EFFORT_BUDGET_TOKENS = 16_384;

function readEffort(body: Json): ReasoningEffort | undefined {
  const thinking = asRecord(body.thinking);
  if (thinking.type === "adaptive") return reasoningEffort(asRecord(body.output_config).effort);
  const budget = thinking.type === "enabled" ? asCount(thinking.budget_tokens) : undefined;
  if (budget === undefined) return undefined;
  if (budget < LOW_EFFORT_BUDGET_TOKENS) return "low";
  return budget < HIGH_EFFORT_BUDGET_TOKENS ? "medium" : "high";
}
