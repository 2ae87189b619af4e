/** Words answers from real tool results, plants one error in every other one, and scores the checker on them. */
import { checkClaims } from "../../src/claims/check-claims.ts";
import type { Pattern } from "./answer-patterns.ts";

/** The true values of one CVE or advisory, and the results that hold them. */
export interface Subject {
  id: string;
  name: string;
  scores: number[];
  epss?: { score: number; percentile: number };
  listed?: boolean;
  /** Its own product's first. */
  fixes: string[];
  evidence: { id: string; tool: string; output: unknown };
}

const SLOT = /\{([a-z]+)(2?)(?::([^~}]*)~([^}]*))?\}/g;

export function score(patterns: Pattern[], subjectsFor: (pattern: Pattern) => Subject[], answersEach: number) {
  const random = seeded(7341);
  const tally = { answers: 0, errors: 0, caught: 0, truths: 0, confirmed: 0, falseAlarms: 0, faults: [] as string[] };
  for (const pattern of patterns) {
    const pool = subjectsFor(pattern);
    const checkable = [...pattern.text.matchAll(SLOT)].filter(([, field]) => field !== "name");
    for (let round = 0; round < answersEach; round++) {
      const first = Math.floor(random() * pool.length);
      const subjects = [pool[first], pool[(first + 1 + Math.floor(random() * (pool.length - 1))) % pool.length]];
      // The errors go round the slots in turn.
      const wrongAt = round % 2 === 1 ? checkable[((round - 1) / 2) % checkable.length].index : -1;
      const { answer, slots } = fill(pattern, subjects, wrongAt, random);
      const claims = checkClaims(answer, [...new Set(subjects.map(({ evidence }) => evidence))]);
      const doubts = claims.filter(({ status }) => status !== "supported");
      const touches = (slot) => (claim) =>
        claim.start < slot.until && claim.end > slot.start && (slot.field === "kev") === (claim.kind === "kev");
      const hasInventedId = slots.some(({ field, isWrong }) => isWrong && field === "id");

      tally.answers++;
      for (const slot of slots) {
        const isDoubted = doubts.some(touches(slot));
        // What is said of an invented id is neither true nor the planted error.
        if (hasInventedId && !slot.isWrong) continue;
        tally[slot.isWrong ? "errors" : "truths"]++;
        if (isDoubted) tally[slot.isWrong ? "caught" : "falseAlarms"]++;
        else if (!slot.isWrong && claims.some(touches(slot))) tally.confirmed++;
        if (isDoubted !== slot.isWrong)
          tally.faults.push(`${slot.isWrong ? "missed" : "doubted"} ${slot.field}: ${answer}`);
      }
      tally.falseAlarms += doubts.filter((claim) => !slots.some((slot) => touches(slot)(claim))).length;
    }
  }
  return tally;
}

function fill({ text, spanish }: Pattern, subjects: Subject[], wrongAt: number, random) {
  const slots = [];
  let shift = 0;
  const answer = text.replace(SLOT, (slot, field, second, ifListed, ifNot, at) => {
    const subject = subjects[second ? 1 : 0];
    const isWrong = at === wrongAt;
    const value =
      field === "kev" ? (subject.listed !== isWrong ? ifListed : ifNot) : word(field, subject, isWrong, random);
    const written = spanish && !["name", "fix"].includes(field) ? value.replace(/(?<=\d)\./, ",") : value;
    const start = at + shift;
    shift += written.length - slot.length;
    if (field !== "name") slots.push({ field, isWrong, start, until: start + written.length });
    return written;
  });
  // A KEV claim may be marked on the catalogue's name, before or after the slot's words.
  for (const [index, slot] of slots.entries()) {
    if (slot.field !== "kev") continue;
    slot.start = slots[index - 1]?.until ?? 0;
    slot.until = Math.min(slots[index + 1]?.start ?? answer.length, slot.until + 60);
  }
  return { answer, slots };
}

function word(field: string, { id, name, scores, epss, fixes }: Subject, isWrong: boolean, random): string {
  const other = (make, isTaken) => {
    for (;;) {
      const candidate = make();
      if (!isTaken(candidate)) return candidate;
    }
  };
  const fraction = (truth) => (isWrong ? other(random, (value) => Math.abs(value - truth) < 0.02) : truth);
  switch (field) {
    case "name":
      return name;
    case "id":
      return isWrong ? `${id.slice(0, -2)}${id.endsWith("99") ? "11" : "99"}` : id;
    case "cvss":
      return (
        isWrong
          ? other(
              () => Math.round(20 + random() * 80) / 10,
              (value) => scores.includes(value),
            )
          : scores[0]
      ).toFixed(1);
    case "epss":
      return fraction(epss.score).toFixed(4);
    case "percent":
      return `${(fraction(epss.score) * 100).toFixed(2)}%`;
    case "percentile":
      return String(Math.floor(fraction(epss.percentile) * 100));
    default: {
      // A near miss, below or above: the last number moves by up to nine.
      const nudged = () =>
        fixes[0].replace(/\d+(?=\D*$)/, (last) => String(Math.abs(Number(last) + Math.round(random() * 18) - 9)));
      return isWrong ? other(nudged, (version) => fixes.includes(version)) : fixes[0];
    }
  }
}

function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
