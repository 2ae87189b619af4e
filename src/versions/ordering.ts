/** How one ecosystem orders its versions. */
export interface Ordering<Version = unknown> {
  /** As lenient as the ecosystem's own tool. Undefined for text that it could not place. */
  parse(text: string): Version | undefined;
  compare(a: Version, b: Version): number;
  /** The release that a build was made from, where the order puts the build above it. */
  releaseOf?(version: Version): Version;
}

/** Negative, zero or positive; undefined if either text cannot be placed. */
export function compareVersions(ordering: Ordering, a: string, b: string): number | undefined {
  const left = ordering.parse(a);
  const right = ordering.parse(b);
  return left === undefined || right === undefined ? undefined : ordering.compare(left, right);
}

/** A number of any length, or a word. */
export type Part = bigint | string;

export function toPart(text: string): Part {
  return /^\d+$/.test(text) ? BigInt(text) : text;
}

/** Numbers by value, and words by code unit, never by locale. */
export function compareValues<Value extends Part | number>(a: Value, b: Value): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function numbersBeforeWords(a: Part, b: Part): number {
  if (typeof a === typeof b) return compareValues(a, b);
  return typeof a === "bigint" ? -1 : 1;
}

export function wordsBeforeNumbers(a: Part, b: Part): number {
  return typeof a === typeof b ? compareValues(a, b) : -numbersBeforeWords(a, b);
}

/** Item by item. The shorter list is filled up with `padding`; without one, it is the lower. */
export function compareLists<Item>(
  a: readonly Item[],
  b: readonly Item[],
  compare: (a: Item, b: Item) => number,
  padding?: Item,
): number {
  for (let at = 0; at < a.length || at < b.length; at++) {
    const left = at < a.length ? a[at] : padding;
    const right = at < b.length ? b[at] : padding;
    if (left === undefined || right === undefined) return a.length - b.length;
    const order = compare(left, right);
    if (order !== 0) return order;
  }
  return 0;
}
