import type { Kysely } from "kysely";
import { folded } from "../core/text.ts";

export type ChatTables = {
  conversations: {
    id: string;
    user_id: string;
    title: string;
    search_title: string;
    created_at: string;
    updated_at: string;
  };
  turns: {
    id: string;
    conversation_id: string;
    position: number;
    /** The process that runs it. Null once it has ended. */
    runner: string | null;
    saved_at: number;
    search_text: string;
    /** A Turn as JSON: what people see. */
    turn: string;
    /** An Exchange as JSON: what the model sees. The calls' outputs are in `evidence`. */
    exchange: string;
  };
  evidence: { id: string; turn_id: string; position: number; evidence: string };
};

export type ChatDb = Kysely<ChatTables>;

/** Text as it is stored for searching, and as a query is compared with it. */
export function searchable(text: string): string {
  return folded(text).replace(/\p{Cc}/gu, " ");
}
