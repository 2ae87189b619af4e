/** A stretch of the answer. Its offsets are those of the answer as it was written. */
export interface Span {
  start: number;
  text: string;
}

/**
 * The words of a sentence are weighed against each other, so its cost grows faster than its length. One that is longer
 * than these allow is read in parts, which keeps the work on an answer linear.
 */
const MAX_SENTENCE_CHARS = 600;
const MAX_FIGURES = 32;
const FIGURE = /\d[\w.-]*/g;

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|approx|aprox|ver|rev|rel|ej|p|jan|feb|mar|apr|aug|sept?|oct|nov|dec))[.!?]["»)]?(?= +\S)/g;

export function sentencesOf({ start, text }: Span): Span[] {
  const sentences: Span[] = [];
  let from = 0;
  for (const end of [
    ...[...text.matchAll(SENTENCE_END)].map(({ index, 0: mark }) => index + mark.length),
    text.length,
  ]) {
    while (from < end) {
      const part = firstPartOf(text, from, end);
      if (part.trim() !== "") sentences.push({ start: start + from, text: part });
      from += part.length;
    }
  }
  return sentences;
}

function firstPartOf(text: string, from: number, end: number): string {
  const longest = text.slice(from, Math.min(end, from + MAX_SENTENCE_CHARS));
  const part = longest.slice(0, [...longest.matchAll(FIGURE)][MAX_FIGURES]?.index);
  if (from + part.length === end) return part;
  const cut = [", ", " "].map((gap) => part.lastIndexOf(gap) + 1).find((at) => at > part.length / 2);
  return part.slice(0, cut);
}
