/**
 * Reads the values in an answer by their form. It shares no code with `src/claims/`, because the evaluation also
 * measures that checker.
 */

export interface Found {
  /** In one spelling, so that equal values are equal strings. */
  value: string;
  at: number;
}

export type Form = keyof typeof READERS;

const MONTHS = "jan|ene feb mar apr|abr may jun jul aug|ago sep|set oct nov dec|dic".split(" ");
const MONTH = `(?<month>(?:${MONTHS.join("|")})[a-z]*)\\.?`;
const DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
const YEAR = "(?<year>\\d{4})";
const DATES = [
  `${YEAR}-(?<month>\\d\\d)-${DAY}`,
  `${MONTH} ${DAY},? ${YEAR}`,
  `${DAY} (?:de |of )?${MONTH},? (?:del? )?${YEAR}`,
].map((pattern) => new RegExp(`\\b${pattern}(?!\\d)`, "gi"));

/** What has digits and dots and yet is no value: a link, a vector, the version of CVSS, the top of its scale. */
const NO_VALUE =
  /https?:\/\/[^\s)"]+|CVSS:\d\.\d\/[\w:/]+|CVSS[ (]*(?:versi[oó]n |v)?(?:[234]\.[01]|[234](?![.,]?\d))|(?:\/|out of |sobre )10(?:\.0)?\b/gi;
const CVSS_VERSION = /(?:\bv|versi[oó]n )[234]\.[01]\b/gi;

const READERS = {
  score: (text: string) =>
    read(blanked(text, CVSS_VERSION), /(?<![\w.,-])(?:10(?:[.,]0)?|\d[.,]\d)(?![.,-]?\w| ?%)/g, (score) =>
      decimal(score).toFixed(1),
    ),
  /** As a fraction, with as many digits as were written. */
  probability: (text: string) =>
    read(text, /(?<![\w.,])(?:\d+(?:[.,]\d+)? ?%|0[.,]\d+)/g, (written) => {
      const digits = /[.,](\d+)/.exec(written)?.[1]?.length ?? 0;
      return written.endsWith("%") ? (decimal(written) / 100).toFixed(digits + 2) : decimal(written).toFixed(digits);
    }),
  date: (text: string) =>
    DATES.flatMap((pattern) =>
      Array.from(text.matchAll(pattern), ({ groups, index }) => ({ value: isoDate(groups ?? {}), at: index })),
    ).sort((a, b) => a.at - b.at),
  version: (text: string) =>
    read(text, /(?<![\d.])\d+(?:\.\d+)+(?:p\d+|[a-z]\b)?(?!\.?\d| ?%)/g, (version) => version.replace(/(\.0)+$/, "")),
  cve: (text: string) => read(text, /\bCVE-\d{4}-\d{4,}/gi, (id) => id.toUpperCase()),
  cwe: (text: string) => read(text, /\bCWE(?:[- ]| (?:id|number):? (?:is )?)\d+/gi, (id) => `CWE-${/\d+/.exec(id)}`),
  technique: (text: string) => read(text, /\bT\d{4}(?:\.\d{3})?\b/g, (id) => id),
};

export function valuesIn(text: string, form: Form): Found[] {
  return READERS[form](blanked(text, NO_VALUE));
}

/** A probability may be rounded, to two significant digits at the least. */
export function isSame(form: Form, given: string, recorded: string): boolean {
  if (form !== "probability") return given === recorded;
  const digits = given.split(".")[1] ?? "";
  const isPrecise = digits.replace(/^0+/, "").length >= 2;
  return Number(given) === Number(recorded) || (isPrecise && Number(recorded).toFixed(digits.length) === given);
}

function read(text: string, pattern: RegExp, spelled: (written: string) => string): Found[] {
  return Array.from(text.matchAll(pattern), (match) => ({ value: spelled(match[0]), at: match.index }));
}

/** Spaces keep every other value in its place. */
function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (match) => " ".repeat(match.length));
}

function decimal(written: string): number {
  return Number.parseFloat(written.replace(",", "."));
}

function isoDate({ year, month = "", day = "" }: Record<string, string | undefined>): string {
  const number = Number(month) || MONTHS.findIndex((names) => names.includes(month.slice(0, 3).toLowerCase())) + 1;
  return `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
}
