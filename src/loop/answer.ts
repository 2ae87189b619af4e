/** A run as people see it. Free of Node imports, because the web app shares these types. */

import * as z from "zod";
import { Checked } from "../claims/claim.ts";
import { Coded } from "../core/coded.ts";
import { Outcome } from "../core/outcome.ts";
import { PROBLEM_CODES } from "../core/problem.ts";

export const Problem = z.object({
  code: z.enum(PROBLEM_CODES),
  rule: z.string().optional(),
  message: z.string(),
  message_coded: Coded.optional(),
  retry_after_seconds: z.number().optional(),
});

const ToolCall = z.object({
  id: z.string().describe("Also the id of its evidence"),
  name: z.string(),
  target: z.string(),
  at: z.int().describe("How much of the answer's text had been written when the call was made"),
  ms: z.number().nullable().describe("Null while it runs"),
  ok: z.boolean().nullable().describe("Null while it runs"),
  outcome: Outcome.optional().describe("Its result's, if that has one. ok says only that the tool ran"),
  error: Problem.optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

const Warning = z.object({
  code: z.enum(["small_context", "no_tool_calling", "history_shortened", "answer_cut", "empty_answer"]),
  message: z.string(),
  message_coded: Coded.optional(),
});
export type Warning = z.infer<typeof Warning>;

const Usage = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cost: z.number().describe("In US dollars; 0 for a model with no price"),
});
export type Usage = z.infer<typeof Usage>;

export const Answer = z.object({
  model: z.string(),
  text: z.string().describe("The text of every step, in Markdown, with a blank line between steps"),
  reasoning: z.string(),
  stop_reason: z
    .enum(["done", "steps", "time", "budget", "cancelled", "error"])
    .nullable()
    .describe("Null while it runs"),
  error: Problem.optional().describe('Says more, where stop_reason is "error" or "budget"'),
  usage: Usage,
  tool_calls: z.array(ToolCall),
  ...Checked.shape,
  unchecked: Checked.shape.unchecked
    .nullable()
    .describe(
      "Values that could not be judged. Null if they were not counted: while it runs, or by an earlier release",
    ),
  warnings: z.array(Warning),
});
export type Answer = z.infer<typeof Answer>;

export type AnswerEvent =
  | { type: "text"; delta: string }
  | { type: "reasoning"; delta: string }
  | { type: "tool_start"; call: ToolCall }
  | { type: "tool_end"; call: ToolCall }
  | { type: "warning"; warning: Warning }
  | { type: "usage"; usage: Usage };

export function emptyAnswer(model: string): Answer {
  return {
    model,
    text: "",
    reasoning: "",
    stop_reason: null,
    usage: { input_tokens: 0, output_tokens: 0, cost: 0 },
    tool_calls: [],
    claims: [],
    unchecked: null,
    key_facts: [],
    warnings: [],
  };
}

/** Why an answer ended early, as a sentence. Undefined for one that ended by itself. */
export function describeStop({ stop_reason, error }: Answer): string | undefined {
  switch (stop_reason) {
    case "steps":
      return "Stopped at the step limit, so the answer may be incomplete.";
    case "time":
      return "Stopped at the time limit, so the answer may be incomplete.";
    case "cancelled":
      return "Stopped at your request.";
    case "budget":
    case "error":
      return error?.message;
    default:
      return undefined;
  }
}
