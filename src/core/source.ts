import * as z from "zod";
import { Coded } from "./coded.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "./limits.ts";
import { joined, type Message, messageIn, worded } from "./message.ts";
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

/** What else is known of a loaded source. */
interface Loading {
  /**
   * The date that the data carries, and how long this source may go without publishing anything. The data may be that
   * much older than the last fetch may be, so an operator who allows more time allows it for both.
   */
  data?: { asOf: string | null | undefined; quietMs: number };
  /** What to say when the last fetch is too long ago, if there is a command that renews it. */
  outOfDate?: Message;
  /** What else is wrong or left out. It follows the reason for being stale in `detail`. */
  caveat?: Message;
  now?: number;
}

/** Clocks of machines that share a mirror differ by this much with nothing wrong. */
const CLOCK_SKEW_MS = 10 * MINUTE_MS;

/** The state of a source that was last loaded at `fetchedAt`. A stale one says why in `detail`. */
export function loadedSource(name: string, fetchedAt: string, staleAfterMs: number, loading: Loading = {}): Source {
  const staleness = stalenessOf(fetchedAt, staleAfterMs, loading);
  const details = [staleness, loading.caveat].filter((detail) => detail !== undefined);
  return {
    name,
    status: staleness ? "stale" : "ok",
    fetched_at: fetchedAt,
    ...(loading.data?.asOf && { as_of: loading.data.asOf }),
    ...(details.length > 0 && worded("detail", joined(...details))),
  };
}

function stalenessOf(fetchedAt: string, staleAfterMs: number, loading: Loading): Message | undefined {
  const { data, outOfDate, now = Date.now() } = loading;
  if (isInFuture(fetchedAt, now)) return messages.fetched_in_future();
  if (data?.asOf) {
    const quietUntil = Date.parse(data.asOf) + data.quietMs;
    // Data that was current when it was fetched needs only another fetch.
    if (Date.parse(fetchedAt) > quietUntil && now - quietUntil > staleAfterMs) return messages.data_old();
  }
  return isWithin(fetchedAt, staleAfterMs, now) ? undefined : (outOfDate ?? messages.fetched_long_ago());
}

/** Whether a time is at most this long ago. One that is yet to come is not: a wrong clock wrote it. */
export function isWithin(time: string | null | undefined, ms: number, now = Date.now()): boolean {
  return !!time && !isInFuture(time, now) && now - Date.parse(time) <= ms;
}

function isInFuture(time: string, now: number): boolean {
  return Date.parse(time) - now > CLOCK_SKEW_MS;
}

/** The day for which "not listed" holds, unless that is as good as today. */
export function dateOfAbsence({ status, fetched_at, as_of }: Source): string | undefined {
  const fetched = fetched_at?.slice(0, 10) ?? "";
  const date = as_of?.slice(0, 10) || fetched;
  return status === "stale" || date < fetched ? date : undefined;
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

/** "nvd: ok, fetched 2026-08-22 14:00 UTC". */
export function describeSource(source: Source): string {
  return stateOf(source).text;
}

export function describeSources(sources: readonly Source[]): string {
  return sourcesMessage(sources).text;
}

/**
 * For a model, which gets this with every result. Sources that were fetched on one day share its date, and a date says
 * that data is old, with no advice that only an operator could follow.
 */
export function describeSourcesBriefly(sources: readonly Source[]): string {
  const days = new Set(sources.flatMap(({ fetched_at }) => fetched_at?.slice(0, 10) ?? []));
  const brief = sources.map(({ detail_coded: _, ...source }) => ({
    ...source,
    fetched_at: days.size === 1 ? null : source.fetched_at,
    detail: source.detail?.replace(messages.data_old().text, "").trim(),
  }));
  return describeSources(brief) + (days.size === 1 ? `. Fetched ${[...days][0]}.` : "");
}

export function sourcesMessage(sources: readonly Source[]): Message {
  return messages.sources({ states: sources.map((source, index) => stateOf(source, sources.slice(0, index))) });
}

/** A detail that one of the `earlier` sources has given is not spelled out again. */
function stateOf(source: Source, earlier: readonly Source[] = []): Message {
  const { name, status, fetched_at, as_of } = source;
  const alike = source.detail && earlier.find(({ detail }) => detail === source.detail);
  const detail = alike ? messages.as_for({ name: alike.name }) : messageIn(source, "detail");
  return messages.source_state({ name, status, fetched_at, as_of, detail });
}

/** "3 h ago". */
export function ageOf(time: string, now = Date.now()): Message {
  const age = now - Date.parse(time);
  if (isInFuture(time, now)) return messages.in_future({ date: time.slice(0, 10) });
  if (age < MINUTE_MS) return messages.just_now();
  if (age < HOUR_MS) return messages.ago({ count: Math.floor(age / MINUTE_MS), unit: "min" });
  if (age < 2 * DAY_MS) return messages.ago({ count: Math.floor(age / HOUR_MS), unit: "h" });
  return messages.ago({ count: Math.floor(age / DAY_MS), unit: "days" });
}

export function describeAge(time: string): string {
  return ageOf(time).text;
}
