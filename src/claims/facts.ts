import type { Evidence } from "./evidence.ts";

export type { Evidence };

export interface ResultFacts {
  evidence: Evidence;
  /** About how much memory it holds, in characters. */
  size: number;
}

export function factsOf(evidence: Evidence): ResultFacts {
  return { evidence, size: JSON.stringify(evidence).length };
}
