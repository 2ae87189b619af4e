import { anyOf, endsWith, holds } from "./pattern.ts";
import type { Span } from "./span.ts";
import { type NameIndex, SIGNS, type Token, tokensIn } from "./tokens.ts";

/** Offsets within a passage's text. */
export interface Place {
  start: number;
  end: number;
}

/** The last character of a place. A statement's first word may be its subject, as in "None is in KEV". */
export function endOf({ end }: Place): Place {
  return { start: end - 1, end };
}

/** No pattern looks further than this from where it is anchored. */
const REACH_CHARS = 200;

const CLAUSE_BREAK = holds(
  "[,;:()—•·|]| [-–] ",
  anyOf(
    "and, but, although, though, while, whereas, because, so, yet(?= it| its| the)",
    "y, e, pero, aunque, mientras, porque, asi que, sino",
  ),
);

/** A sentence, or a table's cell, which is read as "heading: cell". */
export class Passage {
  /** Where its text would begin in the answer. */
  readonly start: number;
  readonly text: string;
  readonly written: string;
  /** Where the answer's own text begins, after a cell's heading. */
  readonly ownFrom: number;
  readonly tokens: readonly Token[];
  /** The text with a sign and blanks in the place of each token. */
  readonly masked: string;

  constructor(span: Span, answer: string, names: NameIndex, heading = "") {
    const label = heading === "" ? "" : `${heading.replace(/ +/g, " ")}: `;
    this.start = span.start - label.length;
    this.ownFrom = label.length;
    this.text = label + span.text;
    this.written = label.toUpperCase().slice(0, label.length) + answer.slice(span.start, span.start + span.text.length);
    this.tokens = tokensIn(this.text, this.written, names);
    let masked = "";
    for (const { form, start, end } of this.tokens) {
      masked += this.text.slice(masked.length, start) + SIGNS[form].padEnd(end - start);
    }
    this.masked = masked + this.text.slice(masked.length);
  }

  /** The heading of a cell, masked. Empty for a sentence. */
  get label(): string {
    return tidy(this.masked.slice(0, this.ownFrom));
  }

  /** The tokens of the answer's own text. */
  own(...forms: Token["form"][]): Token[] {
    return this.tokens.filter(({ form, start }) => start >= this.ownFrom && forms.includes(form));
  }

  /** The matches of a global pattern in the answer's own masked text. */
  find(pattern: RegExp): (Place & { text: string; groups: Record<string, string | undefined> })[] {
    return [...this.masked.matchAll(pattern)]
      .filter(({ index }) => index >= this.ownFrom)
      .map(({ 0: text, index, groups = {} }) => ({ start: index, end: index + text.trimEnd().length, text, groups }));
  }

  /** These give masked text, with single spaces and none at either end. */
  between(start: number, end: number): string {
    return tidy(this.masked.slice(start, end));
  }

  before({ start }: Place): string {
    return this.between(Math.max(0, start - REACH_CHARS), start);
  }

  after({ end }: Place): string {
    return this.between(end, end + REACH_CHARS);
  }

  clauseBefore(place: Place): string {
    return (this.before(place).split(CLAUSE_BREAK).at(-1) ?? "").trim();
  }

  clauseAfter(place: Place): string {
    return (this.after(place).split(CLAUSE_BREAK)[0] ?? "").trim();
  }

  /** Whether the place is in a list of values that ends in "respectively". */
  isInTurn(place: Place): boolean {
    return /^[^@;]{0,60}respectiv/.test(this.after(place));
  }

  /** Whether the place is in a question or a supposition, where nothing is asserted. */
  isSupposed(place: Place): boolean {
    return /\?\W*$/.test(this.text.slice(this.ownFrom)) || SUPPOSED.test(this.before(place));
  }
}

const SUPPOSED = endsWith(
  `${anyOf("if, whether, unless, once, until(?! [§Ð]|$), en caso de, salvo que, cuando, si(?! (?:esta|figura|aparece|consta|que|es|l[oa]))")}[^,;:—]*`,
);

function tidy(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/ (?=[,;:.)'])|(?<=\() /g, "")
    .trim();
}
