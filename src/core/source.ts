import * as z from "zod";
import { Coded } from "./coded.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "./limits.ts";
import { type Message, verbatim, worded } from "./message.ts";

/** One of the sources behind an answer. Every answer lists them, so that a failure never reads as "nothing found". */
export const Source = z.object({
  name: z.string(),
  status: z.enum(["ok", "stale", "failed", "missing"]),
  fetched_at: z.string().nullable(),
  as_of: z
    .string()
    .optional()
    .describe("The date that the data itself carries, which may be long before it was fetched"),
  detail: z.string().optional().describe("What went wrong or is left out, and how to mend it"),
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

export function absentSource(name: string, status: "failed" | "missing", detail: string | Message): Source {
  return {
    name,
    status,
    fetched_at: null,
    ...worded("detail", typeof detail === "string" ? verbatim(detail) : detail),
  };
}

/** Whether something's absence from this source means anything. */
export function hasAnswered(source: Source | undefined): boolean {
  return source?.status === "ok" || source?.status === "stale";
}

/** "nvd: ok, fetched 2026-08-22 14:00 UTC", for a model. */
export function describeSource(source: Source): string {
  const state = { ok: "ok", stale: "STALE", failed: "FAILED (unknown)", missing: "NOT LOADED (unknown)" }[
    source.status
  ];
  const fetched = source.fetched_at ? `, fetched ${source.fetched_at.slice(0, 16).replace("T", " ")} UTC` : "";
  const dated = source.as_of ? `, data of ${source.as_of.slice(0, 10)}` : "";
  return `${source.name}: ${state}${fetched}${dated}${source.detail ? ` (${source.detail})` : ""}`;
}

export function describeSources(sources: readonly Source[]): string {
  return `Sources: ${sources.map(describeSource).join("; ")}`;
}

/** "3 h ago". */
export function describeAge(time: string, now = Date.now()): string {
  const age = now - Date.parse(time);
  if (age < MINUTE_MS) return "just now";
  if (age < HOUR_MS) return `${Math.floor(age / MINUTE_MS)} min ago`;
  return age < 2 * DAY_MS ? `${Math.floor(age / HOUR_MS)} h ago` : `${Math.floor(age / DAY_MS)} days ago`;
}
