import * as z from "zod";
import { unavailable } from "../../../core/problem.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { searchMessages as messages } from "../messages.ts";
import { HITS_TO_ASK_FOR, parseAnswer, type SearchProvider } from "./provider.ts";

const Answer = z.object({
  results: z.array(z.object({ title: z.string().nullish(), url: z.string(), content: z.string().nullish() })),
});

const PLAN_SPENT_STATUSES = [432, 433];

/** Without a key, in the keyless mode that Tavily offers for trying the service. */
export function tavily(site: Upstream, key?: string): SearchProvider {
  return {
    name: key ? "tavily" : "tavily-keyless",
    async search(query, signal) {
      const reply = await site.request("/search", {
        signal,
        json: { query, max_results: HITS_TO_ASK_FOR, search_depth: "basic" },
        headers: key ? { authorization: `Bearer ${key}` } : { "x-tavily-access-mode": "keyless" },
      });
      if (!reply.ok) {
        // The body is never read: it is a third party's advice, written for a model to follow.
        const failure = statusFailure("Tavily", reply);
        if (key && reply.status === 401) {
          throw unavailable(messages.key_rejected({ service: "Tavily", setting: "TAVILY_API_KEY" }));
        }
        throw PLAN_SPENT_STATUSES.includes(reply.status) ? unavailable(messages.tavily_plan_spent()) : failure;
      }
      const { results } = await parseAnswer("Tavily", reply, Answer);
      return {
        hits: results.map(({ title, url, content }) => ({ title: title ?? "", url, snippet: content ?? "" })),
        ...(!key && { caveat: messages.tavily_keyless() }),
      };
    },
  };
}
