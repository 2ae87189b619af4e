import type { Card, Collection } from "../collection.ts";
import {
  ALIASES_SLOT,
  HEADING_SLOT,
  KEYWORDS_SLOT,
  LEAD_SLOT,
  PLACES_PER_DOCUMENT,
  SLOTS_PER_SECTION,
  TITLE_SLOT,
} from "../collection-format.ts";
import { anyOf, type Concept } from "./query.ts";

interface Match {
  collection: Collection;
  document: number;
  score: number;
  /** The share of the query's weight that the document mentions at all. */
  coverage: number;
  /** The passage that holds most of the query, counted from the document's first place. */
  place: number | undefined;
}

/** What a mention is worth, beside a body that mentions the concept throughout, which is worth 1. */
const WEIGHTS = {
  title: 0.2,
  /** Shared out among the title's words, so that a title which says nothing else wins. */
  wholeTitle: 0.4,
  aliases: 0.35,
  keywords: 0.4,
  lead: 0.3,
  /** In passages. */
  heading: 2,
  /** A near synonym, as a share of the word itself. */
  related: 0.6,
  /** Two neighbours in the query that are neighbours in the text. */
  pair: 0.25,
  bestPassage: 0.35,
  bestSection: 0.15,
  /** A title of which the query says every word. */
  fullTitle: 0.15,
  /** BM25's k1 and b. */
  saturation: 2,
  lengthNorm: 0.6,
};

/** These name a flaw in a few lines. Where a guide covers the same flaw, it is the better first read. */
const STANDING = new Map<string | undefined, number>([
  ["cwe", 0.8],
  ["mitre-capec", 0.85],
]);

/** How many of the best documents are looked at passage by passage. */
const SHORTLIST = 60;

/** A concept or a pair, with where it stands on each collection. */
interface Term {
  weight: number;
  isPair: boolean;
  mentions: { collection: Collection; places: number[]; worth: number }[];
}

/**
 * BM25 over concepts, with passages as the unit of frequency, then a bonus for having them together in one passage.
 * FTS5 finds the mentions, but its own bm25() could neither count a word's forms as one nor span several collections.
 */
export function rank(
  concepts: readonly Concept[],
  collections: readonly Collection[],
  accepts: (card: Card) => boolean,
): Match[] {
  const documents = collections.reduce((sum, { contents }) => sum + contents.cards.size, 0);
  const meanPassages = collections.reduce((sum, { contents }) => sum + contents.passages, 0) / documents;
  const terms = termsOf(concepts, collections, documents);
  const queryWeight = terms.reduce((sum, term) => sum + (term.isPair ? 0 : term.weight), 0);

  const matches = collections.flatMap((collection) => {
    const found = new Map<number, Match>();
    for (const term of terms) {
      for (const [document, strength] of strengthsOf(term, collection, accepts, meanPassages)) {
        const match = found.get(document) ?? { collection, document, score: 0, coverage: 0, place: undefined };
        match.score += term.weight * strength;
        if (!term.isPair) match.coverage += term.weight / queryWeight;
        found.set(document, match);
      }
    }
    return [...found.values()];
  });

  const standing = ({ collection, document, score }: Match): number =>
    score * (STANDING.get(collection.contents.cards.get(document)?.source) ?? 1);
  const byStanding = (a: Match, b: Match): number => standing(b) - standing(a);
  matches.sort(byStanding);
  for (const match of matches.slice(0, SHORTLIST)) addBestPassage(match, terms);
  return matches.sort(byStanding);
}

function termsOf(concepts: readonly Concept[], collections: readonly Collection[], documents: number): Term[] {
  const words = concepts.map(({ typed, forms, related }): Term => {
    const find = (collection: Collection): number[] =>
      collection.places(anyOf(collection.kind === "team" ? [...forms, typed] : forms));
    const direct = collections.map((collection) => ({ collection, places: find(collection), worth: 1 }));
    const loose = (related.length > 0 ? collections : []).map((collection) => ({
      collection,
      places: collection.places(anyOf(related)),
      worth: WEIGHTS.related,
    }));
    const holders = direct.reduce((sum, { places }) => sum + countDocuments(places), 0);
    const weight = Math.log(1 + (documents - holders + 0.5) / (holders + 0.5));
    return { weight, isPair: false, mentions: [...direct, ...loose] };
  });
  const pairs = concepts.slice(1).map((second, at): Term => {
    const firsts = concepts[at]?.forms.slice(0, 2) ?? [];
    const near = firsts.flatMap((a) =>
      second.forms.slice(0, 2).flatMap((b) => (a === b ? [] : `NEAR("${a}" "${b}", 1)`)),
    );
    const mentions =
      near.length > 0
        ? collections.map((collection) => ({ collection, places: collection.places(near.join(" OR ")), worth: 1 }))
        : [];
    const weight = (WEIGHTS.pair * ((words[at]?.weight ?? 0) + (words[at + 1]?.weight ?? 0))) / 2;
    return { weight, isPair: true, mentions };
  });
  return [...words, ...pairs];
}

function documentAt(place: number | undefined): number {
  return Math.floor((place ?? -1) / PLACES_PER_DOCUMENT);
}

function countDocuments(places: readonly number[]): number {
  return places.reduce((count, place, at) => count + (documentAt(place) === documentAt(places[at - 1]) ? 0 : 1), 0);
}

/** How much each document of a collection is about a term. */
function strengthsOf(
  term: Term,
  collection: Collection,
  accepts: (card: Card) => boolean,
  meanPassages: number,
): Map<number, number> {
  const strengths = new Map<number, number>();
  for (const { places, worth } of term.mentions.filter((mention) => mention.collection === collection)) {
    for (let start = 0, end = 0; start < places.length; start = end) {
      const document = documentAt(places[start]);
      while (documentAt(places[end]) === document) end++;
      const card = collection.contents.cards.get(document);
      if (!card || !accepts(card)) continue;
      const strength = worth * strengthOf(places.slice(start, end), card, meanPassages);
      strengths.set(document, Math.max(strength, strengths.get(document) ?? 0));
    }
  }
  return strengths;
}

function strengthOf(places: readonly number[], card: Card, meanPassages: number): number {
  let named = 0;
  let lead = 0;
  let frequency = 0;
  for (const place of places) {
    const slot = place % PLACES_PER_DOCUMENT;
    if (slot === TITLE_SLOT) named = WEIGHTS.title + WEIGHTS.wholeTitle / card.titleWords;
    else if (slot === ALIASES_SLOT) named = Math.max(named, WEIGHTS.aliases);
    else if (slot === KEYWORDS_SLOT) named = Math.max(named, WEIGHTS.keywords);
    else if (slot === LEAD_SLOT) lead = WEIGHTS.lead;
    else frequency += slot % SLOTS_PER_SECTION === HEADING_SLOT ? WEIGHTS.heading : 1;
  }
  const length = 1 - WEIGHTS.lengthNorm + (WEIGHTS.lengthNorm * card.passages) / meanPassages;
  return named + lead + frequency / (frequency + WEIGHTS.saturation * length);
}

/** A passage is read under its document's title, so what the title says counts as said in every passage. */
function addBestPassage(match: Match, terms: readonly Term[]): void {
  const passages = new Map<number, number>();
  const sections = new Map<number, number>();
  let titled = 0;
  let titleTerms = 0;
  for (const term of terms) {
    const worths = worthsIn(match, term);
    const inTitle = Math.max(
      worths.get(TITLE_SLOT) ?? 0,
      worths.get(ALIASES_SLOT) ?? 0,
      worths.get(KEYWORDS_SLOT) ?? 0,
    );
    titled += term.weight * inTitle;
    if (!term.isPair) titleTerms += worths.get(TITLE_SLOT) ?? 0;
    const inSections = new Map<number, number>();
    for (const [place, worth] of worths) {
      if (place < SLOTS_PER_SECTION) continue;
      const added = term.weight * Math.max(0, worth - inTitle);
      const section = Math.floor(place / SLOTS_PER_SECTION);
      passages.set(place, (passages.get(place) ?? 0) + added);
      inSections.set(section, Math.max(added, inSections.get(section) ?? 0));
    }
    for (const [section, added] of inSections) sections.set(section, (sections.get(section) ?? 0) + added);
  }
  const [[place, added] = [undefined, 0]] = [...passages].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const titleShare = Math.min(1, titleTerms / (match.collection.contents.cards.get(match.document)?.titleWords || 1));
  // Where the title says it all, the opening makes the best snippet.
  match.place = added > 0 ? place : undefined;
  match.score +=
    WEIGHTS.bestPassage * (titled + added) + WEIGHTS.bestSection * (titled + Math.max(0, ...sections.values()));
  match.score += WEIGHTS.fullTitle * titled * titleShare ** 2;
}

/** What a term is worth at each place of one document where it stands. */
function worthsIn({ collection, document }: Match, { mentions }: Term): Map<number, number> {
  const first = document * PLACES_PER_DOCUMENT;
  const worths = new Map<number, number>();
  for (const { places, worth } of mentions.filter((mention) => mention.collection === collection)) {
    for (const place of places.slice(firstFrom(places, first), firstFrom(places, first + PLACES_PER_DOCUMENT))) {
      worths.set(place - first, Math.max(worth, worths.get(place - first) ?? 0));
    }
  }
  return worths;
}

/** The index of the first place that is at least `least`. */
function firstFrom(places: readonly number[], least: number): number {
  let low = 0;
  let high = places.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((places[middle] ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}
