import { counted, excerpt } from "../../core/text.ts";
import { describeRange, type ProductGroup } from "../../research/cve/wording.ts";

/** Lines for a first page, and those for later. What is shown only in part is also in `rest`, whole. */
export interface Fitted {
  shown: string[];
  rest: string[];
}

const MAX_NAME_CHARS = 100;
const MORE_RANGES_CHARS = 40;

export function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}

export function fitLines(lines: string[], maxChars: number): Fitted {
  let room = maxChars;
  const end = lines.findIndex((line) => {
    room -= line.length + 1;
    return room < 0;
  });
  return end < 0 ? { shown: lines, rest: [] } : { shown: lines.slice(0, end), rest: lines.slice(end) };
}

export function fitText(label: string, text: string | undefined, maxChars: number): Fitted {
  if (!text) return { shown: [], rest: [] };
  const line = label + text;
  if (line.length <= maxChars) return { shown: [line], rest: [] };
  // Cut between words: part of a version would read as another version.
  return { shown: [excerpt(line, Math.max(maxChars, label.length + 2)).replace(/ \S*…$/, " …")], rest: [line] };
}

/** A line for each product or package. The first is always there, if need be with only some of its ranges. */
export function fitGroups(groups: readonly ProductGroup[], maxChars: number): Fitted {
  const lines = groups.map((group) => lineOf(group, group.ranges.map(describeRange)));
  const fitted = fitLines(lines, maxChars);
  const [first] = groups;
  return first && fitted.shown.length === 0 ? { shown: [shortLine(first, maxChars)], rest: lines } : fitted;
}

/** Ranges are kept or dropped whole, and those that name a fix are kept first. */
function shortLine(group: ProductGroup, maxChars: number): string {
  const named = { ...group, name: excerpt(group.name, MAX_NAME_CHARS) };
  const ranges = group.ranges.toSorted((a, b) => Number(!a.fixed) - Number(!b.fixed)).map(describeRange);
  // A separator is one character longer than the line break that fitLines counts.
  const padded = ranges.map((range) => `${range} `);
  const { shown } = fitLines(padded, maxChars - lineOf(named, []).length - MORE_RANGES_CHARS);
  const more = shown.length > 0 ? counted(ranges.length - shown.length, "more range") : "its versions are";
  return lineOf(named, [...ranges.slice(0, shown.length), `${more} on a later page`]);
}

function lineOf({ name, isFromIssuer }: ProductGroup, ranges: string[]): string {
  return `- ${name}${isFromIssuer ? " [per the issuer, CNA]" : ""}: ${ranges.join("; ")}`;
}
