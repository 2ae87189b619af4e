import type { Passage, Place } from "../text/passage.ts";
import { anyOf, either, endsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";

/** How a figure is offered: as it is, roughly, as a bound, or as what the value is not. */
export type Precision = "exact" | "about" | "above" | "below" | "denied";

const PRECISIONS = Object.entries({
  denied: anyOf(
    "not(?: an?| the)?, rather than, instead of, no(?: un| el)?, en vez de, initially \\w+, originally \\w+",
  ),
  about: either(
    "[~≈]",
    anyOf(
      "about, around, roughly, approx\\w*\\.?, nearly, almost, close to, near, some, just (?:under|over|above|below|shy of)",
      "barely, essentially, practically, effectively, a (?:little|bit) (?:over|under)",
      "casi, cerca(?:n[oa]s?)?, alrededor, rond\\w+, torno, aprox\\w*\\.?, unos",
      "apenas, roza\\w*, practicamente, (?:poco|algo) (?:mas|menos), proxim[oa]",
    ),
  ),
  above: either(
    ">=?|≥",
    anyOf(
      "above, over, (?:more|higher|greater) than, exceed\\w*, at least",
      "between, from, superior(?:es)?, encima, mas, supera\\w*, entre, al menos",
    ),
  ),
  below: either(
    "<=?|≤",
    "\\b(?:between|entre|from) (?:el |un )?[§%] ?(?:and|y|to)",
    "[§%] ?[-–]",
    "§ (?:to|a)",
    anyOf(
      "below, under, (?:less|lower) than, at most, up to, inferior(?:es)?",
      "debajo, menos, menor(?:es)?, no (?:llega|pasa|supera)n?, hasta",
    ),
  ),
} satisfies Partial<Record<Precision, string>>).map(
  ([precision, words]) =>
    [precision as Precision, endsWith(`${words}(?: (?:an?|the|el|un|al?|del?|que)){0,6}`)] as const,
);

export function precisionOf(place: Place, passage: Passage): Precision {
  const [before, after] = [passage.before(place), passage.after(place)];
  if (/^(?:\+|(?:or|and|o) (?:up|more|higher|above|mas|superior))|^[-–] ?[§%]/.test(after)) return "above";
  if (/^(?:(?:or|and|o) (?:less|lower|below|menos|inferior)|at most|como (?:mucho|maximo))/.test(after)) return "below";
  const matches = PRECISIONS.map(([precision, pattern]) => ({ precision, at: before.search(pattern) })).filter(
    ({ at }) => at >= 0,
  );
  const precision = matches.sort((a, b) => a.at - b.at)[0]?.precision ?? "exact";
  return precision === "above" && /\bfrom$/.test(before) && !/^to\b/.test(after) ? "exact" : precision;
}

export function numberOf({ text }: Token): number {
  return Number.parseFloat(text.replace(",", "."));
}
