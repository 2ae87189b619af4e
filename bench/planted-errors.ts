/** Scores the answer checker on an answer as it was written, and on the same with one error planted. */
import { checkAnswer } from "../src/claims/check-answer.ts";
import type { Checked, Claim } from "../src/claims/claim.ts";
import { type Evidence, factsOf } from "../src/claims/facts.ts";

export interface AnswerCase {
  id: string;
  lang: "en" | "es";
  question: string;
  calls: [tool: string, input: unknown][];
  answer: string;
  /** Planted by putting `wrong` in the place of the first `right`. */
  error: { kind: string; right: string; wrong: string };
}

export interface Scored {
  ofTrue: Checked;
  ofWrong: Checked;
  /** A red or amber mark lies on the planted words. */
  isFlagged: boolean;
  /** None does, and a mark of support lies on what was changed. */
  isGreen: boolean;
}

export function score({ id, question, answer, error }: AnswerCase, evidence: readonly Evidence[]): Scored {
  const { right, wrong } = error;
  const start = answer.indexOf(right);
  if (start < 0) throw new Error(`Answer ${id} does not say "${right}".`);
  const facts = evidence.map(factsOf);
  const ofTrue = checkAnswer(answer, facts, question);
  const ofWrong = checkAnswer(answer.slice(0, start) + wrong + answer.slice(start + right.length), facts, question);
  // The planted words can hold a true value too, as in "Critical | 1.3.6". Its mark is the same in both answers.
  const shift = wrong.length - right.length;
  const isNew = (claim: Claim): boolean =>
    !ofTrue.claims.some(
      (old) => old.text === claim.text && old.status === claim.status && [0, shift].includes(claim.start - old.start),
    );
  const onError = ofWrong.claims.filter(
    (claim) => claim.start < start + wrong.length && claim.end > start && isNew(claim),
  );
  const isFlagged = onError.some(({ status }) => status !== "supported");
  return { ofTrue, ofWrong, isFlagged, isGreen: !isFlagged && onError.length > 0 };
}
