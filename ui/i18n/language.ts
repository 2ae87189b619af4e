import { preference } from "../kit/stored.ts";

export type Language = "en" | "es";

/** The person's own choice, else the first of the browser's languages that the app speaks. Changing it reloads. */
export const language: Language = chooseLanguage([
  preference("language") ?? "",
  ...(globalThis.navigator?.languages ?? []),
]);

/** The browser's regional form of that language, which decides how numbers and dates are written. */
export const locale: string = globalThis.navigator?.languages?.find((tag) => isForm(tag, language)) ?? language;

/** Picks the current language from pairs of phrases. A phrase without its translation does not compile. */
export function phrases<Phrases>(
  pairs: { [Key in keyof Phrases]: [english: Phrases[Key], spanish: Phrases[Key]] },
): Phrases {
  const entries = Object.entries<[unknown, unknown]>(pairs);
  return Object.fromEntries(entries.map(([key, pair]) => [key, pair[language === "es" ? 1 : 0]])) as Phrases;
}

/** For names that come from the server, which may know some that this page does not. */
export function phraseFor(names: Readonly<Record<string, string>>, key: string | undefined): string | undefined {
  return key !== undefined && Object.hasOwn(names, key) ? names[key] : undefined;
}

function chooseLanguage(tags: string[]): Language {
  const first = tags.find((tag) => isForm(tag, "en") || isForm(tag, "es"));
  return first !== undefined && isForm(first, "es") ? "es" : "en";
}

function isForm(tag: string, of: Language): boolean {
  return new RegExp(`^${of}(-[a-z0-9]{2,8})*$`, "i").test(tag);
}
