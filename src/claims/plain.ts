import { LineReader } from "../core/markdown-lines.ts";

/** A stretch of the answer. Its text is plain, and its offsets are those of the answer as it was written. */
export interface Span {
  start: number;
  text: string;
}

const NOT_PROSE = [
  /\]\([^()\s]{1,2000}\)/g,
  /\bhttps?:\/\/[^\s|)>]+/g,
  /\b(?:cvss:\d\.\d\/)?av:[a-z](?:\/[a-z]{1,3}:[a-z]{1,5}){3,}/g,
  /<br ?\/?>/g,
  /\*(?! )|(?<=\S)\*|`|[[\]]|(?<![a-z0-9])_+|_+(?![a-z0-9])/g,
];

/**
 * The answer in lower case, without accents or typographic hyphens, and with blanks in place of code blocks, addresses,
 * vectors and emphasis. Every character keeps its place, so that an offset here is an offset there.
 */
export function plainOf(answer: string): string {
  let plain = withoutCode(answer)
    .replace(/[^\0-\x40\x5b-\x7f]/g, plainCharacter)
    .replaceAll("\r", " ");
  for (const pattern of NOT_PROSE) plain = plain.replace(pattern, blank);
  return plain;
}

function withoutCode(answer: string): string {
  const reader = new LineReader();
  return answer.replace(/[^\n]+/g, (line) => (["fence", "code"].includes(reader.next(line).kind) ? blank(line) : line));
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function plainCharacter(character: string): string {
  if (/[\u2010-\u2012\u2212]/.test(character)) return "-";
  if (/\p{Zs}|\ufe0f/u.test(character)) return " ";
  return character === "’" ? "'" : character.normalize("NFD").toLowerCase().charAt(0);
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|approx|aprox|ver|ej))[.!?](?= +\S)|\n/g;

export function sentencesOf({ start, text }: Span): Span[] {
  const sentences: Span[] = [];
  let from = 0;
  for (const end of [...[...text.matchAll(SENTENCE_END)].map(({ index }) => index + 1), text.length]) {
    if (text.slice(from, end).trim() !== "") sentences.push({ start: start + from, text: text.slice(from, end) });
    from = end;
  }
  return sentences;
}

/** No pattern looks further than this from where it is anchored, so time grows with the answer and no faster. */
const REACH_CHARS = 160;

/** What stands before `at`, with single spaces. */
export function textBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - REACH_CHARS), at).replace(/ +/g, " ");
}

export function textAfter(text: string, at: number): string {
  return text.slice(at, at + REACH_CHARS).replace(/ +/g, " ");
}
