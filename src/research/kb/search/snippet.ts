import { excerpt, folded } from "../../../core/text.ts";
import type { Concept } from "./query.ts";

const SNIPPET_CHARS = 320;
/** Enough of a word to know it in another inflection. */
const STEM_CHARS = 5;

/** From the start of a sentence: the first from which most of the concepts come into view. */
export function snippetOf(text: string, concepts: readonly Concept[]): string {
  const stems = concepts.map(({ forms }) =>
    forms.map((form) => (form.includes(" ") ? form : form.slice(0, STEM_CHARS))),
  );
  const starts = [0, ...[...text.matchAll(/[.!?:] /g)].map(({ index }) => index + 2)];
  const windows = starts.map((start) => {
    const shown = excerpt(text.slice(start), SNIPPET_CHARS);
    const lower = folded(shown);
    return { shown, mentioned: stems.filter((forms) => forms.some((stem) => lower.includes(stem))).length };
  });
  return windows.reduce((best, window) => (window.mentioned > best.mentioned ? window : best)).shown;
}
