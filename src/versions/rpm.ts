import { compareLists, compareValues, type Ordering, type Part, toPart } from "./ordering.ts";

/** The segments of the epoch, the version and, if there is one, the release. */
type RpmVersion = Part[][];

const END = "";

/** rpmvercmp, on [epoch:]version[-release]. */
export const rpm: Ordering<RpmVersion> = {
  parse(text) {
    const colon = text.indexOf(":");
    const epoch = colon > 0 ? text.slice(0, colon) : "0";
    const rest = text.slice(colon + 1);
    const hyphen = rest.lastIndexOf("-");
    const fields = hyphen < 0 ? [epoch, rest] : [epoch, rest.slice(0, hyphen), rest.slice(hyphen + 1)];
    return fields.map((field) => (field.match(/\d+|[a-z]+|[~^]/gi) ?? []).map(toPart));
  },

  compare: (a, b) => compareLists(a, b, (left, right) => compareLists(left, right, compareSegments, END)),
};

function compareSegments(a: Part, b: Part): number {
  return rankOf(a) - rankOf(b) || compareValues(a, b);
}

/** A tilde marks a pre-release and a caret a later snapshot; words come next, and numbers last. */
function rankOf(segment: Part): number {
  if (typeof segment === "bigint") return 4;
  const mark = ["~", END, "^"].indexOf(segment);
  return mark < 0 ? 3 : mark;
}
