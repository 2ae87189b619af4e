import type { Claim } from "../claim.ts";
import { type Dossier, nameOf } from "../evidence/dossier.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Cast } from "../subjects/cast.ts";
import type { Names } from "../subjects/names.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Subject } from "../subjects/subject.ts";
import type { Place } from "../text/passage.ts";
import type { Question } from "./question.ts";

export type Verdict = Pick<Claim, "status" | "evidence_id" | "recorded">;

/** A value in a passage. Without a verdict it is unchecked. */
export interface Mark extends Place {
  kind: Claim["kind"];
  verdict: Verdict | undefined;
  /** How the value would fare if it were said of another flaw. It shows when an id, and not its values, is wrong. */
  said?: { of: Subject; test: Test; words: string };
}

export interface Context extends Cast {
  dossier: Dossier;
  names: Names;
  question: Question;
  speaksOfEpss: boolean;
}

/** What one flaw's record makes of a value. Undefined where code cannot tell. */
export type Finding = { status: Claim["status"]; recorded: string | null } | undefined;
export type Test = (flaw: Flaw) => Finding;

export const SILENT: Finding = { status: "unsupported", recorded: null };

export function agreesIf(holds: boolean, recorded: string): Finding {
  return { status: holds ? "supported" : "contradicted", recorded };
}

export function seenIn(evidenceId: string): Verdict {
  return { status: "supported", evidence_id: evidenceId, recorded: null };
}

export const UNSEEN: Verdict = { status: "unsupported", evidence_id: null, recorded: null };

export interface Value extends Place {
  kind: Claim["kind"];
  subject: Subject;
  test: Test;
  /** The value as a page would have it. A page cannot support a value, but may be where it came from. */
  words: string;
}

/**
 * A value that is said of each of its subject's flaws must hold for each. One whose subject is in doubt is never
 * supported, and is doubted only if it holds for no flaw that could be meant.
 */
export function judged(value: Value, scene: Scene, context: Context): Mark {
  const { start, end, kind, subject, test } = value;
  // A subject in doubt with no flaws of its own may be any.
  const flaws =
    subject.flaws.length > 0 || subject.isNamed ? subject.flaws : context.pool.length > 1 ? context.pool : [];
  const findings = flaws.map((flaw) => ({ flaw, finding: test(flaw) }));
  const having = (status: Claim["status"]): typeof findings =>
    findings.filter(({ finding }) => finding?.status === status);
  const isDecided = findings.every(({ finding }) => finding);
  const [worst] = [...having("contradicted"), ...having("unsupported"), ...(isDecided ? having("supported") : [])];
  const mark = (verdict?: Verdict): Mark => ({
    start,
    end,
    kind,
    verdict,
    said: { of: subject, test, words: value.words },
  });
  if (!worst?.finding) return mark();

  const { flaw, finding } = worst;
  if (finding.status === "supported") return mark(subject.isSure ? verdictOf(flaw, finding) : undefined);
  if (finding.status === "unsupported" && context.dossier.proseHolds(flaw, value.words)) return mark();
  const fitting = [...new Set([...subject.flaws, ...context.pool])].filter((one) => test(one)?.status === "supported");
  if (!subject.isSure) {
    const mayBeMeant = subject.isNamed ? fitting.filter((one) => subject.flaws.includes(one)) : fitting;
    if (!isDecided || mayBeMeant.length > 0) return mark();
    return mark(subject.isNamed ? verdictOf(flaw, { ...finding, status: "unsupported" }) : UNSEEN);
  }
  if (fitting.length === 0 || scene.isPlainAt(value)) return mark(verdictOf(flaw, finding));
  // The value is true of another flaw, and the sentence might be read to mean that one.
  const isOfUnnamed = !subject.isNamed && fitting.some((one) => !context.cast.includes(one));
  return mark(isOfUnnamed ? undefined : verdictOf(flaw, { ...finding, status: "unsupported" }));
}

function verdictOf(flaw: Flaw, { status, recorded }: NonNullable<Finding>): Verdict {
  return recorded === null
    ? UNSEEN
    : { status, evidence_id: flaw.evidenceId, recorded: `${recorded} (${nameOf(flaw)})` };
}

export function unchecked({ start, end }: Place, kind: Mark["kind"]): Mark {
  return { start, end, kind, verdict: undefined };
}

/** For a value that may have been misread: the evidence does not bear it out, but may not be about it. */
export function softened(mark: Mark): Mark {
  return mark.verdict?.status === "contradicted"
    ? { ...mark, verdict: { ...mark.verdict, status: "unsupported" } }
    : mark;
}
