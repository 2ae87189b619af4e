import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";

/** A calendar month in UTC. `start` and `end` are ISO times, which sort as text; `end` belongs to the next month. */
export interface Month {
  name: string;
  start: string;
  end: string;
}

export function monthOf(time: number): Month {
  const date = new Date(time);
  const firstOf = (month: number): string => new Date(Date.UTC(date.getUTCFullYear(), month)).toISOString();
  const start = firstOf(date.getUTCMonth());
  return { name: start.slice(0, 7), start, end: firstOf(date.getUTCMonth() + 1) };
}

export function parseMonth(text: string): Month {
  const [, year, month] = /^(2\d{3})[-/.](0?[1-9]|1[0-2])$/.exec(text.trim()) ?? [];
  if (year === undefined) throw invalidInput(messages.invalid_month());
  return monthOf(Date.UTC(Number(year), Number(month) - 1));
}
