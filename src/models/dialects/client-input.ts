import * as z from "zod";
import { describeIssues, isRecord } from "../../core/input.ts";
import type { Message as Explanation } from "../../core/message.ts";
import { Failure } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import type { FunctionTool, ImagePart, Message, ModelRequest, ReasoningEffort } from "../model.ts";
import { requestMessages } from "./request-messages.ts";
import { asRecord, asText, type Json } from "./wire.ts";

/** A fault in a client's request. `param` says where, as in "tools[0].type". */
export class BadRequest extends Failure {
  readonly param: string | null;

  constructor(param: string | null, message: Explanation, rule?: string) {
    super("invalid_input", message, { rule });
    this.param = param;
  }
}

export const Typed = z.looseObject({ type: z.string() });
export const Content = z.union([z.string(), z.array(Typed)], { error: "give text, or a list of parts with a type" });
export const WithText = z.object({ text: z.string() });
export const OutputCap = z.int().min(1).nullish();
export const Schema = z.record(z.string(), z.unknown());

export const FunctionDefinition = z.object({
  name: z.string().min(1),
  description: z.string().nullish(),
  parameters: Schema.nullish(),
  strict: z.boolean().nullish(),
});

/** The fields that all three dialects spell alike. Clients send many more, which are let be. */
export const CommonFields = z.looseObject({
  model: z.string().min(1),
  stream: z.boolean().nullish(),
  temperature: z.number().nullish(),
  top_p: z.number().nullish(),
});

/** Far beyond any conversation, and short of what would exhaust the stack or hold up other users. */
const MAX_DEPTH = 200;
const MAX_VALUES = 300_000;

export function checkedBody<T>(schema: z.ZodType<T>, body: unknown): T {
  if (!isRecord(body)) throw new BadRequest(null, requestMessages.not_an_object());
  let values = 0;
  function measure(value: unknown, depth: number): void {
    if (++values > MAX_VALUES) throw new BadRequest(null, requestMessages.too_many_values({ max: MAX_VALUES }));
    if (depth > MAX_DEPTH) throw new BadRequest(null, requestMessages.too_deep({ max: MAX_DEPTH }));
    if (typeof value === "object" && value !== null)
      for (const inner of Object.values(value)) measure(inner, depth + 1);
  }
  measure(body, 0);
  return checked(schema, body, "");
}

export function checked<T>(schema: z.ZodType<T>, value: unknown, param: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { error } = result;
  if (param !== "") for (const issue of error.issues) issue.path.unshift(param);
  const where = error.issues[0]?.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const message = describeIssues(error, param === "" ? value : { [param]: value });
  throw new BadRequest(where?.join("").slice(1) || null, message);
}

/** Text alone is short for one part of text. */
export function partsOf(content: z.infer<typeof Content> | null | undefined): z.infer<typeof Typed>[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function unsupported(param: string, value: string): BadRequest {
  return new BadRequest(param, requestMessages.unsupported({ param, value: excerpt(value, 80) }));
}

export function hostedTool(param: string, type: string): BadRequest {
  return new BadRequest(param, requestMessages.hosted_tool({ param, type: excerpt(type, 80) }), "hosted_tool");
}

export function storedState(param: string, field = param): BadRequest {
  return new BadRequest(param, requestMessages.stored_state({ field }), "stored_state");
}

/** A model server would fetch the URL from inside the operator's network. */
export function remoteContent(param: string): BadRequest {
  return new BadRequest(param, requestMessages.remote_content({ param }), "remote_content");
}

export function imageFromDataUrl(url: unknown, param: string): ImagePart {
  const header = /^data:([\w.+-]+\/[\w.+-]+)(?:;[\w=.+-]+)*?;base64,/i.exec(asText(url));
  if (!header?.[1]) throw remoteContent(param);
  return { type: "image", mediaType: header[1], base64: asText(url).slice(header[0].length) };
}

export function functionTool(definition: z.infer<typeof FunctionDefinition>): FunctionTool {
  return {
    name: definition.name,
    description: definition.description ?? "",
    inputSchema: { ...(definition.parameters ?? { properties: {} }), type: "object" },
    strict: definition.strict ?? undefined,
  };
}

const EFFORTS = new Map<unknown, ReasoningEffort>([
  ["minimal", "low"],
  ["low", "low"],
  ["medium", "medium"],
  ["high", "high"],
  ["xhigh", "high"],
  ["max", "high"],
]);

/** The nearest of the three levels that every dialect has. */
export const reasoningEffort = (level: unknown): ReasoningEffort | undefined => EFFORTS.get(level);

export function jsonFormat(type: unknown, format: Json): ModelRequest["json"] {
  if (type === "json_object") return {};
  if (type !== "json_schema") return undefined;
  return { name: asText(format.name) || undefined, schema: asRecord(format.schema), strict: format.strict === true };
}

/** A conversation as it is read from a client. */
export interface Conversation {
  system: string[];
  messages: Message[];
  untranslatable: string[];
}

/**
 * Many chat templates take one system message, at the start. A later one stays where it is, as user text: moving it to
 * the front would change the prompt's beginning on each turn, and so defeat the upstream's cache.
 */
export function addInstruction(conversation: Conversation, text: string): void {
  if (text === "") return;
  if (conversation.messages.length === 0) conversation.system.push(text);
  else conversation.messages.push({ role: "user", parts: [{ type: "text", text }] });
}
