import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import * as z from "zod";
import { SECOND_MS } from "../../../core/limits.ts";
import { unavailable } from "../../../core/problem.ts";
import type { Reply } from "../../../net/reply.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { searchMessages as messages } from "../messages.ts";
import { HITS_TO_ASK_FOR, parseAnswer, type SearchProvider, withoutMarkup } from "./provider.ts";

const Hit = z.object({ title: z.string(), url: z.string(), description: z.string().nullish() });
const Answer = z.object({ type: z.literal("search"), web: z.object({ results: z.array(Hit) }).nullish() });
const Refusal = z.object({ error: z.object({ code: z.string() }) });

const MAX_QUERY_WORDS = 50;

export function brave(site: Upstream, key: string): SearchProvider {
  // The smallest plan allows one request a second, and a model makes several at once.
  const inTurn = pLimit(1);

  async function ask(query: string, signal: AbortSignal): Promise<Reply> {
    const send = (): Promise<Reply> =>
      site.request("/res/v1/web/search", {
        signal,
        query: { q: query, count: String(HITS_TO_ASK_FOR), text_decorations: "false" },
        // Brave answers 422 to any other Cache-Control, such as the one that a proxy adds where there is none.
        headers: { "x-subscription-token": key, accept: "application/json", "cache-control": "no-cache" },
      });
    const reply = await send();
    if (reply.status !== 429) return reply;
    reply.discard();
    await sleep(SECOND_MS, undefined, { signal });
    return send();
  }

  return {
    name: "brave",
    async search(query, signal) {
      if (query.split(" ").length > MAX_QUERY_WORDS) {
        throw unavailable(messages.brave_query_too_long({ max_words: MAX_QUERY_WORDS }));
      }
      const reply = await inTurn(ask, query, signal);
      if (reply.status === 422) {
        const isBadKey = (await parseAnswer("Brave", reply, Refusal)).error.code === "SUBSCRIPTION_TOKEN_INVALID";
        throw unavailable(
          isBadKey
            ? messages.key_rejected({ service: "Brave", setting: "BRAVE_API_KEY" })
            : messages.brave_query_rejected(),
        );
      }
      if (!reply.ok) throw statusFailure("Brave", reply);
      const { web } = await parseAnswer("Brave", reply, Answer);
      const hits = (web?.results ?? []).map(({ title, url, description }) => ({
        title: withoutMarkup(title),
        url,
        snippet: withoutMarkup(description ?? ""),
      }));
      return { hits };
    },
  };
}
