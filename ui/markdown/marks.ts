/**
 * Markdown tokens carry no offsets, so the edges of each marked range are written into the source before it is
 * parsed, as Unicode noncharacters, and read back from the text of the tokens.
 */
const OPEN = "\ufdd0";
const NUMBERED = "\ufdd1";
const CLOSE = "\ufdd2";
const ANY_EDGE = /[\ufdd0-\ufdd2]/g;
const EDGES = /(\ufdd0\d+\ufdd1|\ufdd2)/g;

export interface Range {
  start: number;
  end: number;
}

/** A range that overlaps an earlier one, or reaches outside the text, is left out. */
export function withEdges(source: string, ranges: readonly Range[]): string {
  // The text must not be able to mark itself.
  const text = source.replace(ANY_EDGE, "\ufffd");
  let written = "";
  let position = 0;
  for (const [index, range] of [...ranges.entries()].sort(([, a], [, b]) => a.start - b.start)) {
    const { start, end } = isAutolink(text, range) ? { start: range.start - 1, end: range.end + 1 } : range;
    if (start < position || end <= start || end > text.length) continue;
    written += `${text.slice(position, start)}${OPEN}${index}${NUMBERED}${text.slice(start, end)}${CLOSE}`;
    position = end;
  }
  return written + text.slice(position);
}

/** An edge inside the brackets of <https://example.org> would break the link. Those of [text](<address>) are no link's own. */
function isAutolink(text: string, { start, end }: Range): boolean {
  const before = text.slice(Math.max(0, start - 4), start);
  return /(?<!\]\(|\]: ?)<$/.test(before) && text[end] === ">" && /^https?:/i.test(text.slice(start, end));
}

/** The index of the range that is the whole of this text. */
export function rangeOver(text: string): number | undefined {
  const [, index] = /^\ufdd0(\d+)\ufdd1[^\ufdd2]*\ufdd2$/.exec(text) ?? [];
  return index === undefined ? undefined : Number(index);
}

export function withoutEdges(text: string): string {
  return text.replace(EDGES, "");
}

interface Piece {
  text: string;
  /** The index of the range that holds it. */
  range: number | undefined;
  endsRange: boolean;
}

/** Is given the text of a document's tokens in order, because one range may span several. */
export class EdgeReader {
  #open: number | undefined;

  read(text: string): Piece[] {
    const pieces: Piece[] = [];
    const parts = text.split(EDGES);
    for (const [index, part] of parts.entries()) {
      if (part.startsWith(OPEN)) this.#open = Number(part.slice(1, -1));
      else if (part === CLOSE) this.#open = undefined;
      else if (part) pieces.push({ text: part, range: this.#open, endsRange: parts[index + 1] === CLOSE });
    }
    return pieces;
  }

  /** A range's closing edge may lie in text that is never shown. It must not then take in the rest of the answer. */
  endBlock(): void {
    this.#open = undefined;
  }
}
