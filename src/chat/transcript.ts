import type { Transcript, UserMessage } from "../loop/transcript.ts";

export interface Switches {
  web: boolean;
  cve: boolean;
}

export interface ChatMessage extends UserMessage, Switches {
  /** The uploads that this message attached to the conversation. */
  file_ids: string[];
}

/** While a turn runs, it is the last exchange, and holds the steps finished so far. */
export type ChatTranscript = Transcript<ChatMessage>;
