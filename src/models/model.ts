import type { Payer, Usage } from "../accounts/usage.ts";
import type { Coded } from "../core/message.ts";
import type { ToolSpec } from "../core/tool.ts";

export type { Payer, TokenCounts, Usage } from "../accounts/usage.ts";

/** The three wire formats: OpenAI Chat Completions, OpenAI Responses and Anthropic Messages. */
export const DIALECTS = ["chat", "responses", "messages"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** A model as the loop meets it, whichever dialect it speaks. */
export interface Model {
  info: ModelInfo;
  /**
   * One step. The last event is always `done`; anything short of that throws: the signal's reason after a cancel, else
   * a `Failure`. The call is in the ledger by the time it ends.
   */
  stream(request: ModelRequest, call: ModelCall): AsyncIterable<ModelEvent>;
}

export interface ModelCatalogue {
  /** The default model first. Empty when none is configured and none runs on this machine. */
  list(): Promise<ModelInfo[]>;
  /** The default model when no name is given. Rejects with "no_model" or "model_not_found", saying what to do. */
  get(name?: string): Promise<Model>;
}

/** As `vigia models --json` prints it. */
export interface ModelInfo {
  id: string;
  provider: string;
  dialect: Dialect;
  /** Null when neither the configuration nor the server says. */
  context_tokens: number | null;
  max_output_tokens: number | null;
  /** Whether it can call tools; null when that is not known. */
  tools: boolean | null;
  /** Null when none are configured: its calls then cost nothing. */
  prices: Prices | null;
  /** Sentences to show before its first use, such as that its context is small. */
  warnings: string[];
  warnings_coded?: Coded[];
}

/** Dollars for a million tokens. */
export interface Prices {
  input: number;
  cached_input: number;
  cache_write: number;
  output: number;
}

/** The rules of the failures that a caller may want to act on. */
export type ModelRule =
  | "no_model"
  | "model_not_found"
  | "context_overflow"
  | "tools_unsupported"
  | "budget_exhausted"
  | "request_rate"
  | "user_disabled";

export interface ModelCall {
  payer: Payer;
  signal: AbortSignal;
  /** Told once what the call used, also when it was cancelled or broke off and so has no `done`. */
  onUsage?: (usage: Usage) => void;
}

export interface ModelRequest {
  system?: string;
  messages: Message[];
  tools?: FunctionTool[];
  toolChoice?: ToolChoice;
  parallelToolCalls?: boolean;
  maxOutputTokens?: number;
  temperature?: number;
  topP?: number;
  stop?: string[];
  reasoningEffort?: ReasoningEffort;
  /** Asks for an answer in JSON, of this schema if there is one. */
  json?: { name?: string; schema?: Record<string, unknown>; strict?: boolean };
}

export interface FunctionTool extends ToolSpec {
  strict?: boolean;
}

export type ToolChoice = "auto" | "none" | "required" | { name: string };

export type ReasoningEffort = "low" | "medium" | "high";

/** Plain JSON, so a transcript can be stored as it is. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

export interface UserMessage {
  role: "user";
  parts: ContentPart[];
}

/** Send it back unchanged on the next step: some models need their own reasoning and seals. */
export interface AssistantMessage {
  role: "assistant";
  parts: AssistantPart[];
}

/** The result of one call. It follows the assistant message that made the call. */
export interface ToolMessage {
  role: "tool";
  callId: string;
  parts: ContentPart[];
  isError?: boolean;
}

export type ContentPart = TextPart | ImagePart;
export type AssistantPart = TextPart | ReasoningPart | ToolCallPart;

export interface TextPart {
  type: "text";
  text: string;
}

export interface ImagePart {
  type: "image";
  mediaType: string;
  base64: string;
}

/** In a stream, a piece with a seal ends its block of reasoning, and may have no text. */
export interface ReasoningPart {
  type: "reasoning";
  text: string;
  seal?: Seal;
}

export interface ToolCallPart {
  type: "tool_call";
  /** Never empty, and unique within its message. */
  id: string;
  name: string;
  /** As the model wrote them, which may not be valid JSON. Empty arguments arrive as "{}". */
  arguments: string;
}

/** What an upstream attached and wants back, such as a signature. Only an upstream of that dialect gets it. */
export interface Seal {
  dialect: Dialect;
  data: Record<string, unknown>;
}

/** Text and reasoning arrive in pieces, and a tool call arrives whole. */
export type ModelEvent = AssistantPart | Done;

export interface Done {
  type: "done";
  message: AssistantMessage;
  stop: StopReason;
  usage: Usage;
}

/** "tool_calls" whenever the model made a call, unless the output cap cut it short: that is "length". */
export type StopReason = "end" | "tool_calls" | "length" | "refusal";
