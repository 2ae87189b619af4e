/** What the chat routes take and give. Free of Node imports, because the web app shares these types. */
import * as z from "zod";
import { Answer, type AnswerEvent, Problem } from "../loop/answer.ts";

export type { ToolCall, Warning } from "../loop/answer.ts";

const MAX_MESSAGE_CHARS = 200_000;
const MAX_FILES_A_MESSAGE = 20;
export const MAX_TITLE_CHARS = 120;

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

const staysOff = z
  .boolean()
  .optional()
  .describe("Default: as in the corrected turn. If it was off there, it stays off");
export const Correction = z.object({ web: staysOff, cve: staysOff, ...RunOptions });

export const Renaming = z.object({ title: z.string().trim().min(1).max(MAX_TITLE_CHARS) });

export const ConversationQuery = z.object({
  q: z.string().max(200).optional().describe("Words that must all be in the title, or in one turn"),
  limit: z.int().min(1).max(200).default(50),
  offset: z.int().min(0).default(0),
});
export type ConversationQuery = z.infer<typeof ConversationQuery>;

export const Evidence = z.object({
  id: z.string(),
  name: z.string(),
  input: z.unknown(),
  output: z.unknown().describe("The tool's typed output; null after an error"),
  error: Problem.optional(),
});
export type Evidence = z.infer<typeof Evidence>;

const Attachment = z.object({ id: z.string(), name: z.string() });
export type Attachment = z.infer<typeof Attachment>;

export const Turn = Answer.extend({
  id: z.string(),
  created_at: z.string(),
  message: z.object({ text: z.string(), web: z.boolean(), cve: z.boolean(), files: z.array(Attachment) }),
  corrects: z
    .string()
    .nullable()
    .describe("The id of the turn whose contradictions vigia sent back. Nothing was typed, so message.text is empty"),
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
export type ChatEvent = { type: "turn"; turn: Turn } | AnswerEvent | { type: "done"; turn: Turn };
