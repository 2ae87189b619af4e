import * as z from "zod";
import { listOf, Source } from "../../core/source.ts";

export const WebHit = z.object({
  title: z.string(),
  url: z.string(),
  snippet: z.string(),
  provider: z.string().describe("searxng, brave, tavily, tavily-keyless or wikipedia"),
});
export type WebHit = z.infer<typeof WebHit>;

/** `sources` has each provider that was asked, in order: those that failed, then the one that answered. */
export const WebResults = listOf(WebHit).extend({
  cached: z.boolean().describe("Whether an identical search by the same user supplied the answer"),
});
export type WebResults = z.infer<typeof WebResults>;

export const PageFormat = z.enum(["markdown", "text"]);
export type PageFormat = z.infer<typeof PageFormat>;

export const Page = z.object({
  url: z.string().describe("Where the text was read, after any redirects"),
  title: z.string(),
  text: z.string(),
  sources: z.array(Source),
});
export type Page = z.infer<typeof Page>;
