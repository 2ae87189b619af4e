const all = new Intl.ListFormat("es", { type: "conjunction" });
const any = new Intl.ListFormat("es", { type: "disjunction" });

export const allOf = (items: string[]): string => all.format(items);
export const anyOf = (items: string[]): string => any.format(items);
export const quoted = (word: string): string => `«${word}»`;

/** The first of a list, and how many more there are. */
export function firstOf(items: string[], more: number): string {
  return items.join(", ") + (more > 0 ? ` y ${more} más` : "");
}

export function didYouMean(names: string[]): string {
  return names.length > 0 ? ` ¿Quisiste decir ${anyOf(names)}?` : "";
}
