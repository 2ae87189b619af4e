import { folded } from "../../core/text.ts";
import { type CalendarDate, datesIn } from "../text/dates.ts";
import { CATALOGUE_ID, FLAW_ID } from "../text/ids.ts";
import { linkKey, linksIn } from "../text/links.ts";

/** The values that a text holds, whatever it says of them. */
export interface Sightings {
  /** Ids, numbers and versions in lower case, links as `linkKey` gives them, and dates as `dateKeys` does. */
  values: Set<string>;
  /** What CWE, CAPEC and ATT&CK call their entries, by id. A title may go on with what a document says of the entry. */
  titles: Map<string, string>;
}

const NUMBER = /\d[0-9a-z]*(?:[.:~+_-][0-9a-z]+)*/g;
const COMPACT_DATE = /\b(20\d\d)([01]\d)([0-3]\d)\b/g;
/** A title follows its id at the start of a line, or a CWE's id on the next line. */
const TITLED = new RegExp(
  String.raw`^(?:- )?(${CATALOGUE_ID.source})(?::? |(?<=cwe-\d+)\n(?!cwe-|http))([^\n]{3,600})`,
  "gm",
);

export function sightingsIn(text: string): Sightings & { plain: string } {
  const plain = folded(text);
  const values = new Set([
    ...[FLAW_ID, CATALOGUE_ID].flatMap((pattern) => plain.match(pattern) ?? []),
    // A version may stand within another, as 2.15.0 does in 2.15.0-1~deb11u1.
    ...(plain.match(NUMBER) ?? []).flatMap((number) => [number, ...number.split(/[:~+_-]/)]),
    ...linksIn(text).map((link) => linkKey(link.text)),
    ...datesIn(plain.replace(COMPACT_DATE, "$1-$2-$3")).flatMap(({ date }) => dateKeys(date)),
  ]);
  const titled = [...plain.matchAll(TITLED)].reverse();
  return { plain, values, titles: new Map(titled.map(([, id = "", title = ""]) => [id, title])) };
}

/** Every less exact way to give a date that is still true of it. The first is the date itself. */
export function dateKeys({ year, month, day }: CalendarDate): string[] {
  return [
    [year, month, day],
    [year, month, undefined],
    [undefined, month, day],
  ].map((parts) => parts.join("/"));
}

export function stringsOf(value: unknown): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (typeof value !== "object" || value === null) return [];
  // A message's code is no text of the result's, and its values repeat what is.
  return Object.entries(value).flatMap(([key, each]) => (key.endsWith("_coded") ? [] : stringsOf(each)));
}
