import type { Affected, Bounds } from "../schema.ts";
import { parseWrittenRange } from "./written-range.ts";

/**
 * Reads an issuer's text that is more than one plain range: a list, such as "9.3.x before 9.3.7, and 9.4.x before
 * 9.4.2", or one that repeats the product's name. Undefined unless all of it can be read.
 */
export function parseWrittenRanges({ range, vendor, product }: Affected): Bounds[] | undefined {
  if (!/\d/.test(range) || !/[ ,:]/.test(range)) return undefined;
  const names = new Set(`${vendor} ${product}`.toLowerCase().split(/[\s:]+/));
  const withoutName = (text: string): string => {
    const words = text.trim().split(/(?<=[a-z]):\s*|\s+/i);
    const first = words.findIndex((word) => /^\d/.test(word) || !names.has(word.toLowerCase()));
    return words.slice(Math.max(first, 0)).join(" ");
  };
  const text = range
    .replace(/\.$/, "")
    .replace(/^and /i, "")
    .replace(/(?<=before|prior to|through|up to) version/gi, "");
  const whole = parseWrittenRange(withoutName(text));
  if (whole) return [whole];
  const listed = text.split(/[,;] ?(?:and )?| and (?=v?\d)/i).map((item) => parseWrittenRange(withoutName(item)));
  if (listed.length < 2 || !listed.every((bounds) => bounds !== null)) return undefined;
  // In "before 1.2.5, 1.3.2" or "1.1, 1.2 and earlier", the words may be meant for every version in the list.
  const isSingle = ({ exactly }: Bounds): boolean => exactly !== undefined;
  const isClosed = (bounds: Bounds): boolean => Object.keys(bounds).length === 2;
  return listed.every(isSingle) || listed.every((bounds, at) => isClosed(bounds) || (at === 0 && hasEnd(bounds)))
    ? listed
    : undefined;
}

function hasEnd({ below, at_most }: Bounds): boolean {
  return (below ?? at_most) !== undefined;
}
