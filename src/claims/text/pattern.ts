/**
 * The patterns of this room are put together from these, and read plain text: lower case, with single spaces. A run of
 * words is repeated a bounded number of times, because two of its alternatives may match the same word.
 */

/** Any of the words or phrases, whole. Each list has ", " between its items, which are patterns too. */
export function anyOf(...lists: string[]): string {
  return `\\b${either(...lists.join(", ").split(", "))}\\b`;
}

export function either(...patterns: string[]): string {
  return `(?:${patterns.join("|")})`;
}

/** For the text after a figure. */
export function startsWith(...alternatives: string[]): RegExp {
  return new RegExp(`^${either(...alternatives)}`);
}

/** For the text before a figure. */
export function endsWith(...alternatives: string[]): RegExp {
  return new RegExp(`${either(...alternatives)}$`);
}

export function holds(...alternatives: string[]): RegExp {
  return new RegExp(either(...alternatives));
}

/** Makes a function that lists, in order, the meanings of the words in a text. The first meaning that fits a word wins. */
export function cueReader<Meaning extends string>(cues: Record<Meaning, string>): (text: string) => Meaning[] {
  const meanings = Object.keys(cues) as Meaning[];
  const pattern = new RegExp(meanings.map((meaning) => `(?<${meaning}>${cues[meaning]})`).join("|"), "g");
  return (text) =>
    [...text.matchAll(pattern)].flatMap(
      ({ groups = {} }) => meanings.find((meaning) => groups[meaning] !== undefined) ?? [],
    );
}
