const EDITIONS = new Map([
  ...["lts", "esr", "enterprise", "community"].map((word) => [word, word] as const),
  ["ee", "enterprise"],
  ["ce", "community"],
]);

/** The edition that a word names, as a CPE writes it. */
export function editionOf(word: string): string | undefined {
  return EDITIONS.get(word.toLowerCase());
}

export function editionsAmong(words: readonly string[]): string[] {
  return [...new Set(words.flatMap((word) => editionOf(word) ?? []))];
}
