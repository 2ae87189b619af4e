import type { Flaw } from "../evidence/flaw.ts";

/** What a value is said of. */
export interface Subject {
  flaws: readonly Flaw[];
  /** True if it is said of each of the flaws, and false if of some of them, and nothing tells which. */
  isSure: boolean;
  /** False if it is only carried over from what came before. */
  isNamed: boolean;
}

export function sure(flaws: readonly Flaw[]): Subject {
  return { flaws, isSure: flaws.length > 0, isNamed: true };
}

export function oneOf(flaws: readonly Flaw[]): Subject {
  return { flaws, isSure: flaws.length === 1, isNamed: true };
}

export function inDoubt(...subjects: Pick<Subject, "flaws">[]): Subject {
  return { flaws: flawsOf(subjects), isSure: false, isNamed: false };
}

/** Only a single flaw stays a sure subject beyond its sentence. */
export function carried({ flaws, isSure }: Subject): Subject {
  return { flaws, isSure: isSure && flaws.length === 1, isNamed: false };
}

export function flawsOf(subjects: readonly Pick<Subject, "flaws">[]): Flaw[] {
  return [...new Set(subjects.flatMap(({ flaws }) => flaws))];
}

export function isWithin(part: Pick<Subject, "flaws">, whole: Pick<Subject, "flaws">): boolean {
  return part.flaws.every((flaw) => whole.flaws.includes(flaw));
}
