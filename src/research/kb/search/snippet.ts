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
    return { start, shown, mentioned: stems.filter((forms) => forms.some((stem) => lower.includes(stem))).length };
  });
  const { start, shown } = windows.reduce((best, window) => (window.mentioned > best.mentioned ? window : best));
  return inWholeWords(shown, text.slice(start));
}

/** Drops the word that the cut fell in, unless that is most of the snippet, as in a script written without spaces. */
function inWholeWords(shown: string, whole: string): string {
  if (!shown.endsWith("…")) return shown;
  const line = excerpt(whole, SNIPPET_CHARS + 2);
  const end = line.lastIndexOf(" ", SNIPPET_CHARS - 1);
  return line !== shown && end > SNIPPET_CHARS / 2 ? `${line.slice(0, end)}…` : shown;
}
