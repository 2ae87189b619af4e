import { checkClaims } from "./check-claims.ts";
import type { Checked } from "./claim.ts";
import type { ResultFacts } from "./facts.ts";

export function checkAnswer(answer: string, results: readonly ResultFacts[], _question: string): Checked {
  const evidence = results.map((result) => result.evidence);
  return { claims: checkClaims(answer, evidence), unchecked: [], key_facts: [] };
}
