import * as z from "zod";
import { Coded } from "./coded.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "./limits.ts";
import { type Message, messageIn, worded } from "./message.ts";
import { messages } from "./messages.ts";

/** One of the sources behind an answer. Every answer lists them, so that a failure never reads as "nothing found". */
export const Source = z.object({
  name: z.string(),
  status: z.enum(["ok", "stale", "failed", "missing"]),
  fetched_at: z.string().nullable(),
  as_of: z
    .string()
    .optional()
    .describe("The date that the data itself carries, which may be long before it was fetched"),
  detail: z.string().optional().describe("What went wrong or is left out, and how to fix it"),
  detail_coded: Coded.optional(),
});
export type Source = z.infer<typeof Source>;

/** The shape of every list that a tool gives. */
export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; total: z.ZodNumber; sources: z.ZodArray<typeof Source> }> {
  return z.object({ data: z.array(item), total: z.number(), sources: z.array(Source) });
}

/** The state of a source that was last loaded at `fetchedAt`. */
export function loadedSource(name: string, fetchedAt: string, staleAfterMs: number, now = Date.now()): Source {
  return { name, status: now - Date.parse(fetchedAt) > staleAfterMs ? "stale" : "ok", fetched_at: fetchedAt };
}

export function absentSource(name: string, status: "failed" | "missing", detail: Message): Source {
  return {
    name,
    status,
    fetched_at: null,
    ...worded("detail", detail),
  };
}

/** Whether something's absence from this source means anything. */
export function hasAnswered(source: Source | undefined): boolean {
  return source?.status === "ok" || source?.status === "stale";
}

/** "nvd: ok, fetched 2026-08-22 14:00 UTC", for a model. */
export function describeSource(source: Source): string {
  return stateOf(source).text;
}

export function describeSources(sources: readonly Source[]): string {
  return sourcesMessage(sources).text;
}

export function sourcesMessage(sources: readonly Source[]): Message {
  return messages.sources({ states: sources.map(stateOf) });
}

function stateOf(source: Source): Message {
  const { name, status, fetched_at, as_of } = source;
  return messages.source_state({ name, status, fetched_at, as_of, detail: messageIn(source, "detail") });
}

/** "3 h ago". */
export function ageOf(time: string, now = Date.now()): Message {
  const age = now - Date.parse(time);
  if (age < MINUTE_MS) return messages.just_now();
  if (age < HOUR_MS) return messages.ago({ count: Math.floor(age / MINUTE_MS), unit: "min" });
  if (age < 2 * DAY_MS) return messages.ago({ count: Math.floor(age / HOUR_MS), unit: "h" });
  return messages.ago({ count: Math.floor(age / DAY_MS), unit: "days" });
}

export function describeAge(time: string): string {
  return ageOf(time).text;
}
