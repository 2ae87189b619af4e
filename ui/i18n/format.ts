import { language, locale } from "./language.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 2 });
const tenths = new Intl.NumberFormat(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const hundredths = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const percents = new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 3 });
const dollars = new Intl.NumberFormat(locale, { style: "currency", currency: "USD", maximumFractionDigits: 4 });
const ages = new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" });

export function number(value: number): string {
  return numbers.format(value);
}

/** "1 package", "1,204 packages". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${number(count)} ${count === 1 ? singular : plural}`;
}

/** With every digit that EPSS publishes: 0.99999 is "99.999%", never "100%". */
export function percent(fraction: number): string {
  return percents.format(fraction);
}

export function cvssScore(score: number): string {
  return tenths.format(score);
}

/** Always two decimals, so that a column of them lines up. */
export function entropyBits(bits: number): string {
  return hundredths.format(bits);
}

export function percentile(fraction: number): string {
  return percent(fraction).replace(/\s?%/, "");
}

export function money(amount: number): string {
  return amount > 0 && amount < 0.0001 ? `< ${dollars.format(0.0001)}` : dollars.format(amount);
}

export function bytes(size: number): string {
  if (size < 1e3) return `${size} B`;
  if (size < 1e6) return `${number(Math.round(size / 100) / 10)} kB`;
  return size < 1e9 ? `${number(Math.round(size / 1e5) / 10)} MB` : `${number(size / 1e9)} GB`;
}

export function duration(ms: number): string {
  if (ms < 1) return "< 1 ms";
  return ms < 1000 ? `${Math.round(ms)} ms` : `${number(Math.round(ms / 100) / 10)} s`;
}

/** Dates stay in ISO order in both languages, as the sources give them: 03/04 would be ambiguous. */
export function day(time: string): string {
  return time.slice(0, 10);
}

export function moment(time: string): string {
  return `${time.slice(0, 16).replace("T", " ")} UTC`;
}

export function age(time: string): string {
  const elapsed = Date.now() - Date.parse(time);
  if (Number.isNaN(elapsed)) return time;
  if (elapsed < MINUTE_MS) return language === "es" ? "ahora mismo" : "just now";
  if (elapsed < HOUR_MS) return ages.format(-Math.floor(elapsed / MINUTE_MS), "minute");
  if (elapsed < 2 * DAY_MS) return ages.format(-Math.floor(elapsed / HOUR_MS), "hour");
  return ages.format(-Math.floor(elapsed / DAY_MS), "day");
}

/** Spells out controls and direction marks, with which a name such as "invoice[U+202E]fdp.exe" hides its ending. */
export function visible(name: string): string {
  return name.replace(/[\p{Cc}\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu, (mark) => {
    return `[U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}]`;
  });
}
