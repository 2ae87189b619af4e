import * as z from "zod";
import { Coded } from "../../core/coded.ts";
import { listOf, Source } from "../../core/source.ts";

export const KB_DOMAINS = ["web", "api", "mobile", "offensive", "tools", "cloud", "ir", "attack"] as const;
export const KbDomain = z.enum(KB_DOMAINS);
export type KbDomain = z.infer<typeof KbDomain>;

export const KbHit = z.object({
  id: z.string().describe("Stays the same from one sync to the next"),
  title: z.string(),
  domains: z.array(KbDomain),
  snippet: z.string(),
  source: z.string(),
  path: z.string().nullable().describe("In the source's repository or folder"),
  external_id: z.string().nullable().describe("The publisher's id, such as T1059.001"),
  url: z.string().describe("Empty for a team's own document that has no address"),
  license: z.string(),
  attribution: z.string(),
  tool: z.string().nullable().describe("The security tool that the document is about"),
  section: z.number().describe("The number of the section that the snippet comes from"),
});
export type KbHit = z.infer<typeof KbHit>;

export const KbResults = listOf(KbHit).extend({
  notes: z.array(z.string()).describe("How the query was understood, and what to do when nothing fits"),
  notes_coded: z.array(Coded).optional(),
});
export type KbResults = z.infer<typeof KbResults>;

/** Numbered from 1. `text` is Markdown from outside. */
export const KbSection = z.object({ number: z.number(), heading: z.string(), text: z.string() });
export type KbSection = z.infer<typeof KbSection>;

export const KbDocument = KbHit.extend({
  sections: z.array(KbSection),
  next: z.number().nullable().describe("The `from` that continues the document, or null at its end"),
  total_sections: z.number(),
  outline: z.array(KbSection.omit({ text: true })).describe("Where each heading of the whole document starts"),
  notes: z.array(z.string()),
  notes_coded: z.array(Coded).optional(),
  sources: z.array(Source),
});
export type KbDocument = z.infer<typeof KbDocument>;
