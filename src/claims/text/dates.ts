/** A date as exactly as it was given. */
export interface CalendarDate {
  year: number | undefined;
  month: number;
  day: number | undefined;
}

export interface WrittenDate {
  start: number;
  end: number;
  date: CalendarDate;
  /** The other way to read one such as 03/04/2022. */
  swapped?: CalendarDate;
}

const MONTHS = [
  "jan(?:uary)?|ene(?:ro)?",
  "feb(?:ruary|rero)?",
  "mar(?:ch|zo)?",
  "apr(?:il)?|abr(?:il)?",
  "mayo?",
  "jun(?:e|io)?",
  "jul(?:y|io)?",
  "aug(?:ust)?|ago(?:sto)?",
  "sept?(?:ember)?|sep?tiembre",
  "oct(?:ober|ubre)?",
  "nov(?:ember|iembre)?",
  "dec(?:ember)?|dic(?:iembre)?",
];
const MONTH_PATTERNS = MONTHS.map((month) => new RegExp(`^(?:${month})$`));

const MONTH = `(?<month>${MONTHS.join("|")})\\b\\.?`;
const DAY = "(?<day>[0-3]?\\d)(?:st|nd|rd|th|\\.?[º°o])?";
const YEAR = "(?<year>(?:19|20)\\d\\d)";
const GAP = "(?:,? {1,5}(?:(?:del?|of) {1,5})?|[-/])";

/** The more exact forms come first. */
const FORMS = [
  `${YEAR}(?<mark>[-/])(?<month>[01]?\\d)\\k<mark>${DAY}(?:t[\\d:.]+z?)?`,
  `(?<first>[0-3]?\\d)(?<mark>[-/]|\\.(?=\\d\\d))(?<second>[0-3]?\\d)\\k<mark>${YEAR}`,
  "(?<first>[0-3]?\\d)/(?<second>[0-3]?\\d)/(?<year>\\d\\d)",
  `${DAY}${GAP}${MONTH}(?:${GAP}${YEAR})?`,
  `${MONTH} {1,5}${DAY}(?:${GAP}${YEAR})?`,
  `${MONTH}${GAP}${YEAR}`,
  `${YEAR}-(?<month>0\\d|1[0-2])`,
].map((form) => new RegExp(`(?<![a-z0-9]|\\w[.-])${form}(?![a-z0-9%]|[.,-]\\d)`, "g"));

/** The dates in plain text, in English or Spanish. */
export function datesIn(plain: string): WrittenDate[] {
  const taken = new Set<number>();
  return FORMS.flatMap((form) => [...plain.matchAll(form)]).flatMap(({ 0: written, index: start, groups = {} }) => {
    const end = start + written.replace(/\.$/, "").length;
    const [date, swapped] = readingsOf(groups).filter(
      ({ month, day = 1 }) => month >= 1 && month <= 12 && day >= 1 && day <= 31,
    );
    if (!date || taken.has(start) || taken.has(end - 1)) return [];
    for (let at = start; at < end; at++) taken.add(at);
    return { start, end, date, ...(swapped && { swapped }) };
  });
}

function readingsOf({ year, month = "", day, first, second }: Record<string, string | undefined>): CalendarDate[] {
  const dated = (month: number, day: string | undefined): CalendarDate => ({
    year: year === undefined ? undefined : Number(year.padStart(4, "20")),
    month,
    day: day === undefined ? undefined : Number(day),
  });
  if (first) return [dated(Number(second), first), dated(Number(first), second)];
  return [dated(Number(month) || MONTH_PATTERNS.findIndex((pattern) => pattern.test(month)) + 1, day)];
}
