/** A stretch of the answer. Its offsets are those of the answer as it was written. */
export interface Span {
  start: number;
  text: string;
}

/** No sentence of prose is as long. Longer text is read in parts, so that work grows with the answer and no faster. */
const MAX_SENTENCE_CHARS = 1000;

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
      const part = text.slice(from, Math.min(end, from + MAX_SENTENCE_CHARS));
      const length = from + part.length === end ? part.length : part.lastIndexOf(" ") + 1 || part.length;
      if (part.trim() !== "") sentences.push({ start: start + from, text: part.slice(0, length) });
      from += length;
    }
  }
  return sentences;
}
