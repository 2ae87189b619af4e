/** The patterns of this folder are put together from these, and read plain text: lower case, with single spaces. */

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
