import * as z from "zod";
import { invalidInput, unavailable } from "../../../core/problem.ts";
import { excerpt } from "../../../core/text.ts";
import { statusFailure } from "../../../net/retry.ts";
import type { Upstream } from "../../../net/upstream.ts";
import { parseAnswer, type SearchProvider } from "./provider.ts";

const Answer = z.object({
  results: z.array(z.object({ url: z.string().nullish(), title: z.string().nullish(), content: z.string().nullish() })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

const REFUSALS: Record<number, string> = {
  403: "SearXNG refused to answer in JSON. Set search.formats: [html, json] in its settings.yml.",
  429: "SearXNG's limiter, which is meant to keep programs out, refused. Set server.limiter: false in its settings.yml.",
};

export function searxng(site: Upstream): SearchProvider {
  return {
    name: "searxng",
    async search(query, signal) {
      const reply = await site.request("/search", { signal, query: { q: withoutCommands(query), format: "json" } });
      const refusal = REFUSALS[reply.status];
      if (refusal) {
        reply.discard();
        throw unavailable(refusal);
      }
      if (!reply.ok) throw statusFailure("SearXNG", reply);
      const { results, unresponsive_engines } = await parseAnswer("SearXNG", reply, Answer);
      const silent = excerpt(unresponsive_engines.map(([engine]) => engine).join(", "), 200);
      if (silent && results.length === 0) throw unavailable(`SearXNG got no answer from: ${silent}.`);
      return {
        hits: results.map((hit) => ({ title: hit.title ?? "", url: hit.url ?? "", snippet: hit.content ?? "" })),
        ...(silent && { caveat: `incomplete: no answer from ${silent}` }),
      };
    },
  };
}

/** At the start of a word, "!" and "?" pick an engine or a redirect, ":" a language and "<" a timeout. */
function withoutCommands(query: string): string {
  const words = query.split(/[\s\p{Cc}]+/u).map((word) => word.replace(/^[!?:<\p{Cf}]+/u, ""));
  const plain = words.filter(Boolean).join(" ");
  if (!plain) throw invalidInput("query must hold a word to search for.");
  return plain;
}
