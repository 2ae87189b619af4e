import type { ToolResult } from "../core/tool.ts";

/**
 * The history of a conversation, oldest first. A result is stored inside its call, and a call inside its step, so no
 * edit, cancellation or shortening can part one from the other.
 */
export type Transcript<Message extends UserMessage = UserMessage> = readonly Exchange<Message>[];

/** One message from the user, and all that the model did about it. */
export interface Exchange<Message extends UserMessage = UserMessage> {
  message: Message;
  steps: Step[];
}

export interface UserMessage {
  /** What the user typed, and nothing else. */
  text: string;
}

/** One request to the model. */
export interface Step {
  text: string;
  calls: Call[];
}

export interface Call {
  /** Ours, because models repeat theirs or give none. It also names the call's output as evidence. */
  id: string;
  name: string;
  /** As the model wrote it, so it may be anything. */
  input: unknown;
  target: string;
  result: ToolResult;
}
