import * as z from "zod";
import { IndexDeclaration } from "./declared-index.ts";

/** The `[darkweb]` table of the configuration. */
export const DarkwebSettings = z.strictObject({
  engines: z.array(z.string()).optional(),
  tor_proxy: z.string().default("socks5h://127.0.0.1:9050"),
  open_web_fallback: z.boolean().default(true),
  ahmia_url: z.string().optional(),
  ahmia_onion_url: z.url({ protocol: /^https?$/ }).optional(),
  terms_file: z.string().optional(),
  indexes: z.array(IndexDeclaration).default([]),
});
export type DarkwebSettings = z.infer<typeof DarkwebSettings>;
