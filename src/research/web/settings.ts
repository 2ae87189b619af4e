import * as z from "zod";

/** The `[web]` table of the configuration. */
export const WebTable = z.strictObject({
  search: z.boolean().default(true),
  searxng_url: z.string().optional(),
  brave_url: z.string().optional(),
  tavily_url: z.string().optional(),
  wikipedia_url: z.string().optional(),
});

/** The table, with what the environment adds or overrides. */
export interface WebSettings extends z.infer<typeof WebTable> {
  braveKey: string | undefined;
  tavilyKey: string | undefined;
  offline: boolean;
  hasProxy: boolean;
}
