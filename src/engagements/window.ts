import type { Message } from "../core/message.ts";
import { invalidInput } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { messages } from "./messages.ts";
import { showTime } from "./show-time.ts";

/** ISO times in UTC. With no `until`, the window lasts until the engagement is ended. */
export interface TimeWindow {
  from: string;
  until: string | null;
}

const DATE_TIME =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)?\s*(Z|UTC|[+-]\d\d:?\d\d)?)?$/i;

/** Local time unless a zone is given. A date alone is the start of that day for --from, and its end for --until. */
export function parseMoment(typed: string, option: "--from" | "--until"): string {
  const [, year, month = "", day = "", hour, minute, second = "00", fraction = "", zone = ""] =
    DATE_TIME.exec(typed.trim()) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const wholeDay = option === "--from" ? "00:00:00" : "23:59:59.999";
  const time = hour === undefined ? wholeDay : `${hour.padStart(2, "0")}:${minute}:${second}${fraction}`;
  const moment = new Date(`${date}T${time}${zone.toUpperCase().replace("UTC", "Z")}`);
  // Date reads 30 February as 2 March.
  if (Number.isNaN(moment.getTime()) || new Date(date).getUTCDate() !== Number(day)) {
    throw invalidInput(messages.bad_time({ option, typed: excerpt(typed, 60) }));
  }
  // West of Greenwich, 9999-12-31 ends in a year that a log's times cannot hold.
  return moment.getUTCFullYear() > 9999 ? "9999-12-31T23:59:59.999Z" : moment.toISOString();
}

export function checkedWindow(window: TimeWindow): TimeWindow {
  if (window.until !== null && window.until <= window.from) {
    throw invalidInput(messages.window_backwards({ from: window.from, until: window.until }));
  }
  return window;
}

/** Why nothing may be done at this moment, if that is so. */
export function outsideWindow({ from, until }: TimeWindow, now: number): Message | undefined {
  if (now < Date.parse(from)) return messages.window_not_open({ from });
  return until !== null && now > Date.parse(until) ? messages.window_closed({ until }) : undefined;
}

export function showWindow({ from, until }: TimeWindow): string {
  return `from ${showTime(from)} until ${until === null ? "the engagement is ended" : showTime(until)}`;
}
