import glossary from "./spanish-glossary.json";
import { ENGLISH_STOP_WORDS, PhraseTable, SPANISH_STOP_WORDS, wordsOf } from "./words.ts";

const INFLECTION =
  /(?<=.{3})(?:(?:ar|er|ir)(?:se|l[oae]s?)?|[ai]d[oa]s?|ando|iendo|[aei]mos|aron|ieron|[ae]n|[aeo]s?|(?<=[^aeiou])s)$/;

/** Spanish endings, and what their English cognates end in. */
const COGNATE_ENDINGS: readonly [RegExp, string][] = [
  [/cion(es)?$/, "tion"],
  [/dad(es)?$/, "ty"],
  [/mente$/, "ly"],
  [/ncias?$/, "nce"],
  [/ific(ar|ad[oa]s?|an?)$/, "ify"],
  [/(ari|ori)[oa]s?$/, "ry"],
  [/os[oa]s?$/, "ous"],
  [/ias?$/, "y"],
  [INFLECTION, ""],
  [INFLECTION, "e"],
  [INFLECTION, "ate"],
  [INFLECTION, "al"],
];

let tables: { exact: PhraseTable<string[]>; inflected: PhraseTable<string[]> } | undefined;

/** Weighs the function words of both languages, and words that only the glossary knows. */
export function isSpanish(query: string, isIndexed: (word: string) => boolean): boolean {
  let evidence = /[¿¡ñ]|ión/i.test(query) ? 1 : 0;
  for (const word of wordsOf(query)) {
    if (word.length === 1 && word !== "y") continue;
    if (SPANISH_STOP_WORDS.has(word)) evidence++;
    if (ENGLISH_STOP_WORDS.has(word)) evidence--;
    else if (!SPANISH_STOP_WORDS.has(word) && !isIndexed(word) && glossaries().exact.match([word])) evidence++;
  }
  return evidence > 0;
}

/** The English for the longest phrase that `words` begin with. "puerto" and "puerta" share a stem, so exact forms win. */
export function translate(words: readonly string[]): { length: number; english: string[] } | undefined {
  const exact = glossaries().exact.match(words);
  const inflected = glossaries().inflected.match(words);
  const best = exact && exact.length >= (inflected?.length ?? 0) ? exact : inflected;
  return best && { length: best.length, english: [...new Set(best.values.flat())] };
}

export function glossaryWords(): string[] {
  return Object.keys(glossary).flatMap(wordsOf);
}

/** Guesses at the English spelling of a technical word, most of which are Latin or Greek in both languages. */
export function cognatesOf(word: string): string[] {
  const ended = COGNATE_ENDINGS.filter(([ending]) => ending.test(word)).map(([ending, english]) =>
    word.replace(ending, english),
  );
  const respelled = ended.map((guess) =>
    guess
      .replace(/^es(?=[cpt])/, "s")
      .replace(/^des/, "de")
      .replace("yec", "jec"),
  );
  return [...new Set([...ended, ...respelled])].filter((guess) => guess.length >= 4);
}

function glossaries(): NonNullable<typeof tables> {
  tables ??= {
    exact: new PhraseTable((word) => word.replace(/(?<=[aeo])s$|(?<=[dlnr])es$/, ""), Object.entries(glossary)),
    inflected: new PhraseTable((word) => word.replace(INFLECTION, ""), Object.entries(glossary)),
  };
  return tables;
}
