const NAMED = new Map(
  Object.entries({
    amp: "&",
    lt: "<",
    gt: ">",
    quot: '"',
    apos: "'",
    nbsp: "\u00a0",
    ndash: "–",
    mdash: "—",
    le: "≤",
    ge: "≥",
  }),
);

/** The character references that Markdown commonly holds. Any other is shown as it was written. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:([a-z]+)|#(\d{1,7}|x[\da-f]{1,6}));/gi, (whole, name?: string, code?: string) => {
    if (name !== undefined) return NAMED.get(name) ?? whole;
    const point = Number(`0${code}`);
    return point >= 0x20 && point <= 0x10ffff ? String.fromCodePoint(point) : whole;
  });
}
