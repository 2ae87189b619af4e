import * as z from "zod";
import type { Message } from "../../../core/message.ts";
import { invalidInput, unavailable } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { searchMessages as messages } from "../messages.ts";
import { parseAnswer, type SearchProvider } from "./provider.ts";

const Answer = z.object({
  results: z.array(z.object({ url: z.string().nullish(), title: z.string().nullish(), content: z.string().nullish() })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

const REFUSALS: Record<number, () => Message> = {
  403: messages.searxng_json_off,
  429: messages.searxng_limiter,
};

export function searxng(site: Upstream): SearchProvider {
  return {
    name: "searxng",
    async search(query, signal) {
      const reply = await site.request("/search", { signal, query: { q: withoutCommands(query), format: "json" } });
      const refusal = REFUSALS[reply.status];
      if (refusal) {
        reply.discard();
        throw unavailable(refusal());
      }
      if (!reply.ok) throw statusFailure("SearXNG", reply);
      const { results, unresponsive_engines } = await parseAnswer("SearXNG", reply, Answer);
      const silent = excerpt(unresponsive_engines.map(([engine]) => engine).join(", "), 200);
      if (silent && results.length === 0) throw unavailable(messages.searxng_no_answer({ engines: silent }));
      return {
        hits: results.map((hit) => ({ title: hit.title ?? "", url: hit.url ?? "", snippet: hit.content ?? "" })),
        ...(silent && { caveat: messages.searxng_incomplete({ engines: silent }) }),
      };
    },
  };
}

/** At the start of a word, "!" and "?" pick an engine or a redirect, ":" a language and "<" a timeout. */
function withoutCommands(query: string): string {
  const words = query.split(/[\s\p{Cc}]+/u).map((word) => word.replace(/^[!?:<\p{Cf}]+/u, ""));
  const plain = words.filter(Boolean).join(" ");
  if (!plain) throw invalidInput(messages.no_words());
  return plain;
}
