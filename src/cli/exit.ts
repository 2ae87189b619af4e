import type { Problem, ProblemCode } from "../core/problem.ts";

export const EXIT = {
  done: 0,
  findings: 1,
  badInput: 2,
  notFound: 3,
  sourceFailed: 4,
  refused: 5,
  bug: 70,
  interrupted: 130,
  outputClosed: 141,
} as const;

const BY_CODE: Record<ProblemCode, number> = {
  invalid_input: EXIT.badInput,
  not_found: EXIT.notFound,
  unavailable: EXIT.sourceFailed,
  timeout: EXIT.sourceFailed,
  unauthorized: EXIT.refused,
  refused: EXIT.refused,
  rate_limited: EXIT.refused,
  internal: EXIT.bug,
};

export function exitStatusOf({ code, rule }: Problem): number {
  return rule === "cancelled" ? EXIT.interrupted : BY_CODE[code];
}
