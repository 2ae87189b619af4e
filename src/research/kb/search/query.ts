import type { Message } from "../../../core/message.ts";
import { nearest } from "../../../core/nearest.ts";
import type { Collection } from "../collection.ts";
import { messages } from "../messages.ts";
import { cognatesOf, glossaryWords, isSpanish, translate } from "./spanish.ts";
import synonyms from "./synonyms.json";
import { ENGLISH_STOP_WORDS, PhraseTable, SPANISH_STOP_WORDS, wordsOf } from "./words.ts";

/** One thing that a query asks about. Any of its forms, each a word or a phrase, counts as a mention. */
export interface Concept {
  /** As it was written. A team's documents are searched for this too, as they may be in the query's language. */
  typed: string;
  forms: string[];
  /** Near in meaning, and worth less. */
  related: string[];
}

interface Query {
  concepts: Concept[];
  notes: Message[];
}

/** Bounds the work of one search, which no deadline can interrupt. */
const MAX_CONCEPTS = 32;

const SAME = groupsOf(synonyms.same);
const RELATED = groupsOf(synonyms.related);

export function understand(text: string, collections: readonly Collection[]): Query {
  const words = wordsOf(text);
  const notes: Message[] = [];
  const english = collections.filter(({ kind }) => kind !== "team");
  const spanish = isSpanish(text, (word) => isIndexed(word, english));
  const all = spanish ? fromSpanish(words, collections) : words.map((word) => fromEnglish(word, collections, notes));
  addSynonyms(all);

  const meaningful = all.filter(({ typed }) => !ENGLISH_STOP_WORDS.has(typed));
  const distinct = new Map((meaningful.length > 0 ? meaningful : all).map((concept) => [concept.typed, concept]));
  const concepts = [...distinct.values()].slice(0, MAX_CONCEPTS);
  if (distinct.size > MAX_CONCEPTS) notes.push(messages.query_cut({ limit: MAX_CONCEPTS }));
  if (spanish && concepts.some(({ typed, forms }) => typed !== forms[0])) {
    notes.push(messages.read_as_spanish({ terms: concepts.map(({ forms }) => forms[0] ?? "") }));
  }
  return { concepts, notes };
}

/** An FTS5 expression. Forms hold only letters, digits and spaces, so nothing typed can become syntax. */
export function anyOf(forms: readonly string[]): string {
  return forms.map((form) => `"${form}"`).join(" OR ");
}

function isIndexed(word: string, collections: readonly Collection[]): boolean {
  return collections.some((collection) => collection.has(anyOf([word])));
}

function conceptOf(typed: string, forms: readonly string[]): Concept {
  return { typed, forms: [...forms], related: [] };
}

function fromEnglish(word: string, collections: readonly Collection[], notes: Message[]): Concept {
  const american = word.replace(/(?<=.{3})([iy])s(e[ds]?|ing|ations?)$/, "$1z$2").replace(/(?<=.{3})our/, "or");
  if (ENGLISH_STOP_WORDS.has(word) || SAME.match([word])) return conceptOf(word, [word]);
  if (american !== word && isIndexed(american, collections)) return conceptOf(word, [american, word]);
  if (isIndexed(word, collections)) return conceptOf(word, [word]);
  const meant = respell(word, collections);
  if (meant) notes.push(messages.respelled({ word, read_as: meant }));
  const forms = meant ? [meant] : translate([word])?.english;
  // A word with digits may be an id, which is looked for apart.
  if (!forms && /^[a-z]{3,24}$/.test(word)) notes.push(messages.unknown_word({ word }));
  return conceptOf(word, forms ?? [word]);
}

function fromSpanish(words: readonly string[], collections: readonly Collection[]): Concept[] {
  const concepts: Concept[] = [];
  for (let at = 0, length = 1; at < words.length; at += length) {
    const word = words[at] ?? "";
    const phrase = translate(words.slice(at));
    length = phrase?.length ?? 1;
    if (length === 1 && SPANISH_STOP_WORDS.has(word)) continue;
    concepts.push(
      conceptOf(words.slice(at, at + length).join(" "), phrase?.english ?? guessEnglish(word, collections)),
    );
  }
  return concepts;
}

/** A word that the glossary lacks is a name, a cognate or a slip. */
function guessEnglish(word: string, collections: readonly Collection[]): string[] {
  const english = collections.filter(({ kind }) => kind !== "team");
  if (SAME.match([word]) || isIndexed(word, english)) return [word];
  const cognates = cognatesOf(word);
  const indexed = cognates.find((cognate) => isIndexed(cognate, english));
  if (indexed) return [indexed];
  const [meant] = word.length >= 6 ? nearest(word, glossaryWords(), 1) : [];
  return (meant && translate([meant])?.english) || [respell(cognates[0] ?? word, english) ?? word];
}

/** The indexed word that an unknown one is a slip for. The first letter is trusted, unless it changed places. */
function respell(word: string, collections: readonly Collection[]): string | undefined {
  if (!/^[a-z]{4,24}$/.test(word)) return undefined;
  const slack = word.length <= 6 ? 1 : 2;
  const starts = new Set([word.charAt(0), word.charAt(1) + word.charAt(0), word.slice(1, 4)]);
  const candidates = collections.flatMap((collection) =>
    [...starts].flatMap((start) => collection.wordsLike(start, word.length, slack)),
  );
  return nearest(word, candidates, 5).find((candidate) => slack === 2 || isOneSlip(word, candidate));
}

/** Two edits turn a short word into another word altogether. */
function isOneSlip(word: string, candidate: string): boolean {
  let start = 0;
  while (start < word.length && word[start] === candidate[start]) start++;
  const [a, b] = [word.slice(start), candidate.slice(start)];
  const swapped = a.charAt(1) + a.charAt(0) + a.slice(2);
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || swapped === b;
}

/** Each word of "cross site scripting" gains the form "xss", so that either spelling finds both. */
function addSynonyms(concepts: readonly Concept[]): void {
  const words = concepts.map(({ forms }) => forms[0] ?? "");
  for (const [table, field] of [
    [SAME, "forms"],
    [RELATED, "related"],
  ] as const) {
    for (let at = 0, length = 1; at < words.length; at += length) {
      const found = table.match(words.slice(at));
      length = found?.length ?? 1;
      for (const concept of concepts.slice(at, at + length)) {
        concept[field].push(...new Set(found?.values.flat().filter((form) => !concept.forms.includes(form))));
      }
    }
  }
}

function groupsOf(groups: readonly string[][]): PhraseTable<string[]> {
  const stem = (word: string): string => word.replace(/(?<=.{3})(?:ing|ion|ed|es|[es])$/, "");
  return new PhraseTable(
    stem,
    groups.flatMap((group) => group.map((phrase) => [phrase, group] as const)),
  );
}
