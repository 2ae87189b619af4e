import { datesIn, type WrittenDate } from "./dates.ts";
import { CATALOGUE_ID, FLAW_ID } from "./ids.ts";

/** What a stretch of text is by its form alone. A "number" may be a score, a probability or a version. */
export type Form = "id" | "nickname" | "product" | "entry" | "date" | "scale" | "percent" | "number";

export interface Token {
  form: Form;
  start: number;
  end: number;
  /** Plain. For a nickname or a product, its key. */
  text: string;
  date?: WrittenDate;
}

/** Says whether some words, run together, are a name. */
export type NameIndex = (key: string, hasCapital: boolean) => "nickname" | "product" | undefined;

/** The patterns that find a value's role read a token as one of these signs. */
export const SIGNS: Record<Form, string> = {
  id: "@",
  nickname: "@",
  product: "¶",
  entry: "†",
  date: "Ð",
  scale: "¢",
  percent: "%",
  number: "§",
};

const SCALE_NUMBER = "(?:[24]\\.0|3\\.[01x])(?![.,]?\\d)";
const SCALE = new RegExp(
  [
    `\\bcvss[ :]{0,5}(?:version[ :]{1,5})?(?:v?${SCALE_NUMBER}|v?[234](?![.,]?\\d|/| (?:out of|sobre)))`,
    `\\bv(?:${SCALE_NUMBER}|[234](?![.,]?\\w))`,
    `(?<=\\b(?:under|on|in|using|en|con|bajo|segun|version|escala) (?:the |la )?|\\()${SCALE_NUMBER}(?! ?/)`,
    "(?<=\\bversion )[234](?![.,]?\\d)",
    `(?<![\\d.])${SCALE_NUMBER}(?= (?:base )?(?:score|scale|rating|vector))`,
  ].join("|"),
  "g",
);
/** Only there is "v3.1" or "under 3.1" a version of CVSS. */
const SPEAKS_OF_SCORES =
  /cvss|\bscor|\brat(?:ed|ing|es)\b|\bpunt|severi|gravedad|\bescala|^(?:\w+ )?v[234](?:\.[01])?:|\d[.,]\d +\(v[234]/;
const PERCENT = /(?<![\w.,])\d{0,3}(?:[.,]\d{1,6})?(?<=\d) {0,3}(?:%|percent\b|per cent\b|por ciento)/g;
const NUMBER = new RegExp(
  [
    "(?<![\\w.]|\\d,)(?:0,\\d+|\\d\\d?,\\d\\d?)(?!\\w|[.,]\\d)",
    "(?<=cvss)\\d\\.\\d",
    // A hyphen before another dotted number is a range's.
    "(?<![\\w.]|[a-z]-(?!\\d+\\.\\d+\\.\\d))[vr]?(?:\\d:)?\\d[a-z\\d]*(?:\\(\\d+[a-z]?\\)[a-z\\d]*)?" +
      "(?:\\.(?!jar|war|zip|tar)[a-z\\d]+|\\.\\*|[+~_][a-z\\d]+|-(?!\\d+\\.\\d+\\.\\d)(?:\\d|(?:rc|alpha|beta|pre|[a-z]{1,3})\\.?\\d|rc\\b|beta|alpha|jre|android|final|lts)[a-z\\d]*)*",
  ].join("|"),
  "g",
);
const SPACED_ENTRY = /\b(?:cwe|capec) \d{2,4}\b(?![.,]\d)/g;
const WORD = /[a-z0-9]+/g;
const MAX_NAME_WORDS = 7;

/** In order, and never overlapping. `written` is the same text as its author wrote it. */
export function tokensIn(plain: string, written: string, names: NameIndex): Token[] {
  const isTaken = new Uint8Array(plain.length);
  const tokens: Token[] = [];
  const take = (token: Token): void => {
    if (isTaken.subarray(token.start, token.end).includes(1)) return;
    isTaken.fill(1, token.start, token.end);
    tokens.push(token);
  };
  const takeAll = (form: Form, pattern: RegExp): void => {
    for (const { 0: text, index: start } of plain.matchAll(pattern))
      take({ form, start, end: start + text.length, text });
  };
  takeAll("id", FLAW_ID);
  takeAll("entry", CATALOGUE_ID);
  for (const { 0: text, index: start } of plain.matchAll(SPACED_ENTRY))
    take({ form: "entry", start, end: start + text.length, text: text.replace(" ", "-") });
  for (const date of datesIn(plain)) take({ form: "date", ...date, text: plain.slice(date.start, date.end), date });
  if (SPEAKS_OF_SCORES.test(plain)) takeAll("scale", SCALE);
  takeAll("percent", PERCENT);
  for (const name of namesIn(plain, written, names)) take(name);
  takeAll("number", NUMBER);
  return tokens.sort((a, b) => a.start - b.start);
}

/** The longest at each word. */
function* namesIn(plain: string, written: string, names: NameIndex): Generator<Token> {
  const words = [...plain.matchAll(WORD)];
  for (const [at, { index: start }] of words.entries()) {
    let longest: Token | undefined;
    let [key, end] = ["", start];
    for (const { 0: word, index } of words.slice(at, at + MAX_NAME_WORDS)) {
      if (key !== "" && !/^[ ./:_-]$/.test(plain.slice(end, index))) break;
      [key, end] = [key + word, index + word.length];
      const endsInVersion = /^\d+$/.test(word) && /^\.[\dx]/.test(plain.slice(end, end + 2));
      const form = endsInVersion ? undefined : names(key, /\p{Lu}/u.test(written.slice(start, end)));
      if (form) longest = { form, start, end, text: key };
    }
    if (longest && /[a-z]/.test(longest.text)) yield longest;
  }
}
