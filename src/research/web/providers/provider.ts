import { decodeHTML } from "entities/decode";
import type * as z from "zod";
import { MIB } from "../../../core/limits.ts";
import type { Message } from "../../../core/message.ts";
import { unavailable } from "../../../core/problem.ts";
import type { Reply } from "../../../net/reply.ts";
import { searchMessages as messages } from "../messages.ts";
import type { WebHit } from "../schema.ts";

export interface SearchProvider {
  name: string;
  /** Throws when the provider failed or was blocked. An empty list means that it looked and found nothing. */
  search(query: string, signal: AbortSignal): Promise<ProviderAnswer>;
}

export interface ProviderAnswer {
  hits: Omit<WebHit, "provider">[];
  /** Why the answer may be less than a whole search of the web. */
  caveat?: Message;
}

/** More than is ever shown, so that a preferred source a little way down can still come first. */
export const HITS_TO_ASK_FOR = 20;

const MAX_ANSWER_BYTES = 5 * MIB;
const MAX_MARKUP_CHARS = 4000;

export async function parseAnswer<T>(service: string, reply: Reply, shape: z.ZodType<T>): Promise<T> {
  const parsed = shape.safeParse(await reply.json(MAX_ANSWER_BYTES));
  if (!parsed.success) throw unavailable(messages.unknown_form({ service }));
  return parsed.data;
}

export function withoutMarkup(html: string): string {
  return decodeHTML(html.slice(0, MAX_MARKUP_CHARS).replace(/<\/?[a-z][^<>]*>/gi, ""));
}
