import type { Checked } from "./claim.ts";
import { Dossier } from "./evidence/dossier.ts";
import type { ResultFacts } from "./facts.ts";
import { keyFactsOf } from "./key-facts.ts";
import { castOf } from "./subjects/cast.ts";
import { Names } from "./subjects/names.ts";
import { partsOf } from "./subjects/parts.ts";
import type { Scene } from "./subjects/scene.ts";
import { scenesOf } from "./subjects/scenes.ts";
import { idMarks } from "./values/flaw-ids.ts";
import type { Context, Mark } from "./values/mark.ts";
import { valueMarks } from "./values/marks.ts";
import { readQuestion } from "./values/question.ts";

/** A question may be a pasted report, of which the start tells enough. */
const MAX_QUESTION_CHARS = 4000;
/** How many passages from an id on are asked whether they fit another flaw better. */
const NEARBY = 6;

/**
 * Compares the values in a model's answer with the results of its conversation's tools. Pure. The marks are in the order
 * of the answer, and never overlap. The question tells what "the first one" and "your version" are.
 */
export function checkAnswer(answer: string, results: readonly ResultFacts[], wholeQuestion: string): Checked {
  const dossier = new Dossier(results);
  const names = new Names(dossier);
  const question = wholeQuestion.slice(0, MAX_QUESTION_CHARS);
  const questionParts = partsOf(question, names);
  const parts = partsOf(answer, names, questionParts);
  const cast = castOf(parts, questionParts, dossier, names);
  const scenes = scenesOf(parts, questionParts, cast, names);
  const context: Context = {
    ...cast,
    dossier,
    names,
    speaksOfEpss: /epss/i.test(answer),
    question: readQuestion(question, questionParts),
  };

  const values = scenes.map((scene) => valueMarks(scene, context));
  const checked: Checked = { claims: [], unchecked: [], key_facts: keyFactsOf(cast.cast) };
  for (const [at, scene] of scenes.entries()) {
    const nearby = { marks: goingOn(scenes, at).flatMap((index) => values[index] ?? []), next: scenes[at + 1] };
    for (const mark of withoutOverlaps([...idMarks(scene, nearby, context), ...(values[at] ?? [])])) {
      const [start, end] = [scene.passage.start + mark.start, scene.passage.start + mark.end];
      const marked = { text: answer.slice(start, end), start, end };
      if (mark.verdict) checked.claims.push({ ...marked, kind: mark.kind, ...mark.verdict });
      else checked.unchecked.push(marked);
    }
  }
  return checked;
}

/** The places of a passage and of those after it, up to the next that names a flaw. */
function goingOn(scenes: readonly Scene[], at: number): number[] {
  const following = scenes.slice(at + 1, at + NEARBY);
  const end = following.findIndex(({ references }) => references.some(({ by }) => by === "name"));
  return Array.from({ length: 1 + (end < 0 ? following.length : end) }, (_, offset) => at + offset);
}

function withoutOverlaps(marks: readonly Mark[]): Mark[] {
  const kept: Mark[] = [];
  for (const mark of marks) if (!kept.some(({ start, end }) => start < mark.end && end > mark.start)) kept.push(mark);
  return kept.sort((a, b) => a.start - b.start);
}
