import { invalidInput } from "../../../core/problem.ts";
import { messages } from "../messages.ts";
import type { OsvMirrorReader } from "../mirror.ts";
import type { Question } from "../question.ts";
import { mayHold } from "./catalogue.ts";

const TWO_PART_NAMES = new Map([
  ["Maven", { separator: ":", incomplete: messages.maven_name_incomplete }],
  ["Packagist", { separator: "/", incomplete: messages.packagist_name_incomplete }],
]);
const MAX_SUGGESTIONS = 5;

/** Half a name would match nothing, and read as an all-clear. */
export function requireWholeName(question: Question, mirror: OsvMirrorReader): void {
  const { ecosystem } = question.ecosystemRelease;
  const form = TWO_PART_NAMES.get(ecosystem.name);
  if (!form || question.name.includes(form.separator) || mirror.listings(ecosystem, question.name).length > 0) return;
  throw invalidInput(form.incomplete({ similar: suggestions(question, form.separator, mirror) }));
}

/**
 * The packages of that name and those of the project of that name, as log4j-core is of log4j. Where some are affected at
 * the version, those are offered, so that a suggestion does not give an all-clear for a namesake.
 */
function suggestions(question: Question, separator: string, mirror: OsvMirrorReader): string[] {
  const { ecosystem } = question.ecosystemRelease;
  const word = question.name.toLowerCase();
  const options = mirror.packageNames(ecosystem).flatMap((name) => {
    const [owner = "", own = ""] = name.toLowerCase().split(separator);
    const isOfProject = `.${owner}`.endsWith(`.${word}`) || (own.startsWith(`${word}-`) && owner.includes(word));
    if (own !== word && !isOfProject) return [];
    const listings = mirror.listings(ecosystem, name);
    const holding = listings.filter((listing) => mayHold([listing], ecosystem, question.version)).length;
    return [{ name, isExact: own === word, holding, listed: listings.length }];
  });
  options.sort((a, b) => b.holding - a.holding || b.listed - a.listed);
  // The best of the exact names is always offered: it may be the one meant, at a version that is fixed.
  const exact = options.find(({ isExact }) => isExact);
  const affected = options.filter(({ holding }) => holding > 0);
  const chosen = (exact || affected.length > 0 ? affected : options).slice(0, MAX_SUGGESTIONS - 1);
  return options.filter((option) => option === exact || chosen.includes(option)).map(({ name }) => name);
}
