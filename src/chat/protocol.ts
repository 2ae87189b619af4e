/** What the chat routes take and give. Free of Node imports, because the web app shares these types. */
import * as z from "zod";
import { PROBLEM_CODES } from "../core/problem.ts";
import { Claim } from "../loop/claim.ts";

const MAX_MESSAGE_CHARS = 200_000;
const MAX_FILES_A_MESSAGE = 20;
export const MAX_TITLE_CHARS = 120;

const Problem = z.object({
  code: z.enum(PROBLEM_CODES),
  rule: z.string().optional(),
  message: z.string(),
  retry_after_seconds: z.number().optional(),
});

const RunOptions = {
  model: z.string().max(300).optional().describe("An id from GET /v1/models. Default: the model of the last turn"),
  stream: z.boolean().default(false).describe("Answer with server-sent events"),
};

export const NewMessage = z.object({
  text: z.string().trim().min(1).max(MAX_MESSAGE_CHARS),
  web: z.boolean().default(false).describe("Offer web search and the page reader"),
  cve: z.boolean().default(false).describe("Offer the CVE and advisory tools"),
  file_ids: z.array(z.string()).max(MAX_FILES_A_MESSAGE).default([]).describe("Uploads from POST /v1/files to attach"),
  replace: z.string().optional().describe("The id of a turn to edit: it and all later turns are replaced"),
  ...RunOptions,
});
export type NewMessage = z.infer<typeof NewMessage>;

export const Regeneration = z.object({ web: z.boolean().optional(), cve: z.boolean().optional(), ...RunOptions });
export type Regeneration = z.infer<typeof Regeneration>;

export const Renaming = z.object({ title: z.string().trim().min(1).max(MAX_TITLE_CHARS) });

export const ConversationQuery = z.object({
  q: z.string().max(200).optional().describe("Words that must all be in the title, or in one turn"),
  limit: z.int().min(1).max(200).default(50),
  offset: z.int().min(0).default(0),
});
export type ConversationQuery = z.infer<typeof ConversationQuery>;

export const ToolCall = z.object({
  id: z.string().describe("Also the id of its evidence"),
  name: z.string(),
  target: z.string(),
  at: z.int().describe("How much of the turn's text had been written when the call was made"),
  ms: z.number().nullable().describe("Null while it runs"),
  ok: z.boolean().nullable().describe("Null while it runs"),
  error: Problem.optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Evidence = z.object({
  id: z.string(),
  name: z.string(),
  input: z.unknown(),
  output: z.unknown().describe("The tool's typed output; null after an error"),
  error: Problem.optional(),
});
export type Evidence = z.infer<typeof Evidence>;

export const Warning = z.object({
  code: z.enum(["small_context", "no_tool_calling", "history_shortened", "answer_cut", "empty_answer"]),
  message: z.string(),
});
export type Warning = z.infer<typeof Warning>;

export const Usage = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost: z.number().nullable().describe("In US dollars; null where the model's price is not known"),
});
export type Usage = z.infer<typeof Usage>;

export const Attachment = z.object({ id: z.string(), name: z.string() });
export type Attachment = z.infer<typeof Attachment>;

export const Turn = z.object({
  id: z.string(),
  created_at: z.string(),
  message: z.object({ text: z.string(), web: z.boolean(), cve: z.boolean(), files: z.array(Attachment) }),
  model: z.string(),
  text: z.string().describe("The answer, in Markdown"),
  reasoning: z.string(),
  stop_reason: z
    .enum(["done", "steps", "time", "budget", "cancelled", "error"])
    .nullable()
    .describe("Null while the turn runs"),
  error: Problem.optional().describe('Says more, where stop_reason is "error" or "budget"'),
  usage: Usage,
  tool_calls: z.array(ToolCall),
  claims: z.array(Claim),
  warnings: z.array(Warning),
  links: z.array(z.string()).describe("The URLs that this turn granted, without their fragments"),
});
export type Turn = z.infer<typeof Turn>;

export const ConversationSummary = z.object({
  id: z.string(),
  title: z.string().describe("Empty until the first message"),
  created_at: z.string(),
  updated_at: z.string(),
  running: z.boolean(),
  match: z.string().optional().describe("In a search, the text around the match"),
});
export type ConversationSummary = z.infer<typeof ConversationSummary>;

export const ConversationList = z.object({ data: z.array(ConversationSummary), total: z.number() });
export type ConversationList = z.infer<typeof ConversationList>;

export const Conversation = ConversationSummary.omit({ match: true }).extend({ turns: z.array(Turn) });
export type Conversation = z.infer<typeof Conversation>;

/** A stream opens with "turn", the turn as it stands, and closes with "done". Each event's name is its `type`. */
export type ChatEvent =
  | { type: "turn"; turn: Turn }
  | { type: "text"; delta: string }
  | { type: "reasoning"; delta: string }
  | { type: "tool_start"; call: ToolCall }
  | { type: "tool_end"; call: ToolCall }
  | { type: "warning"; warning: Warning }
  | { type: "usage"; usage: Usage }
  | { type: "done"; turn: Turn };
