import type { Dossier } from "../evidence/dossier.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Names } from "./names.ts";
import { namedInPart, type Part, sentencesIn } from "./parts.ts";
import { flawsOf } from "./subject.ts";

/** More than an answer can speak of as a group. It keeps the work on one value from growing with the answer. */
export const MAX_GROUP = 60;

export interface Cast {
  /** The flaws that the question names. */
  asked: readonly Flaw[];
  /** The flaws that the answer is about, in its own order. */
  cast: readonly Flaw[];
  /** Those, and the ones that it may speak of without naming them: of the same results, or of a product that it names. */
  pool: readonly Flaw[];
}

export function castOf(answer: readonly Part[], question: readonly Part[], dossier: Dossier, names: Names): Cast {
  const asked = flawsOf(question.flatMap(namedInPart)).slice(0, MAX_GROUP);
  const named = flawsOf(answer.flatMap(namedInPart)).slice(0, MAX_GROUP);
  const products = sentencesIn(answer).flatMap(({ passage }) => passage.own("product"));
  const distinct = [...new Map(products.map((token) => [token.text, token])).values()];
  const ofProducts = flawsOf(distinct.map((token) => ({ flaws: names.flawsOf(token) }))).slice(0, MAX_GROUP);
  const results = new Set([...named, ...asked, ...ofProducts].map(({ evidenceId }) => evidenceId));
  const related = dossier.flaws.filter(({ evidenceId }) => results.size === 0 || results.has(evidenceId));
  const unnamed = [...new Set([...ofProducts, ...related.slice(-MAX_GROUP)])];
  // An answer need not repeat the id that was asked about.
  const spoken = [...new Set([...named, ...(asked.length === 1 && asked[0]?.evidenceId ? asked : [])])];
  const cast = [spoken, asked].find(({ length }) => length > 0) ?? unnamed;
  return { asked, cast, pool: [...new Set([...cast, ...asked, ...unnamed])] };
}
