import * as z from "zod";
import { Coded } from "../../core/coded.ts";
import { listOf } from "../../core/source.ts";

/** A record of a search index. The page that it lists was not opened, and its URL must never become a link. */
export const DarkwebEntry = z.object({
  title: z.string(),
  url: z.string(),
  snippet: z.string(),
  indexes: z.array(z.string()).describe("Each index that lists this address"),
});
export type DarkwebEntry = z.infer<typeof DarkwebEntry>;

export const IndexState = z.object({
  name: z.string(),
  state: z.enum(["answered", "failed", "skipped"]),
  route: z.enum(["tor", "open_web"]).nullable().describe("How the answer came; null without one"),
  entries: z.number(),
  detail: z.string(),
  detail_coded: Coded.optional(),
});
export type IndexState = z.infer<typeof IndexState>;

export const DarkwebResults = listOf(DarkwebEntry).extend({
  indexes: z.array(IndexState),
  notice: z.string().describe("The warning to show with the entries"),
  notice_coded: Coded.optional(),
});
export type DarkwebResults = z.infer<typeof DarkwebResults>;
