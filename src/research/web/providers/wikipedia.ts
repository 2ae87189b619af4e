import * as z from "zod";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { searchMessages as messages } from "../messages.ts";
import { HITS_TO_ASK_FOR, parseAnswer, type SearchProvider, withoutMarkup } from "./provider.ts";

const Answer = z.object({
  pages: z.array(z.object({ key: z.string(), title: z.string(), excerpt: z.string().nullish() })),
});

export function wikipedia(site: Upstream): SearchProvider {
  return {
    name: "wikipedia",
    async search(query, signal) {
      const reply = await site.request("/w/rest.php/v1/search/page", {
        signal,
        query: { q: query, limit: String(HITS_TO_ASK_FOR) },
      });
      if (!reply.ok) throw statusFailure("Wikipedia", reply);
      const { pages } = await parseAnswer("Wikipedia", reply, Answer);
      return {
        hits: pages.map(({ key, title, excerpt }) => ({
          title,
          url: `${site.url}/wiki/${key.replace(/[%?#]/g, encodeURIComponent)}`,
          snippet: withoutMarkup(excerpt ?? ""),
        })),
        caveat: messages.wikipedia_only(),
      };
    },
  };
}
