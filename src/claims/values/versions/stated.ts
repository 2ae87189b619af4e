import type { Flaw } from "../../evidence/flaw.ts";
import type { Scene } from "../../subjects/scene.ts";
import { inDoubt, type Subject } from "../../subjects/subject.ts";
import type { Token } from "../../text/tokens.ts";
import { type Context, type Finding, judged, type Mark, UNSEEN, unchecked } from "../mark.ts";
import { ownerOf } from "./owner.ts";
import type { Role } from "./roles.ts";
import { bare, VersionFacts } from "./version-facts.ts";

/** A version, and what the answer says of it. */
export interface Stated<Said extends Role> {
  token: Token;
  role: Said;
  /** No other version of its product has that role in the passage. */
  isAlone: boolean;
}

export function factsReader({ token }: Stated<Role>, scene: Scene, { dossier }: Context): (flaw: Flaw) => VersionFacts {
  const owner = ownerOf(token, scene);
  const known = new Map<Flaw, VersionFacts>();
  return (flaw) => {
    const facts = known.get(flaw) ?? new VersionFacts(token.text, flaw, owner, dossier);
    known.set(flaw, facts);
    return facts;
  };
}

/** Several versions for several flaws are not each said of all. */
export function sharedOut(subject: Subject, { isAlone, token }: Stated<Role>, { passage }: Scene): Subject {
  if (passage.isInTurn(token)) return inDoubt();
  return isAlone || subject.flaws.length === 1 ? subject : inDoubt(subject);
}

interface VersionValue {
  kind: Mark["kind"];
  subject: Subject;
  factsOf(flaw: Flaw): VersionFacts;
  find(facts: VersionFacts): Finding;
}

export function judgedVersion(
  token: Token,
  { kind, subject, factsOf, find }: VersionValue,
  scene: Scene,
  context: Context,
): Mark {
  const mark = judged(
    { ...token, kind, subject, test: (flaw) => find(factsOf(flaw)), words: token.text },
    scene,
    context,
  );
  const status = mark.verdict?.status;
  if (status === undefined || status === "supported") return mark;
  const isSeen = context.dossier.sighting(bare(token.text)) !== undefined;
  const isTyped = context.question.values.has(bare(token.text));
  const all = subject.flaws.map(factsOf);
  if (all.some((facts) => facts.isOfAnotherProduct))
    return { ...mark, verdict: isSeen || isTyped ? undefined : UNSEEN };
  if (all.some((facts) => facts.isBranch)) return unchecked(token, kind);
  // A description may be cut, or word its versions in a way of its own.
  const isOnlyUnplaced = isSeen && mark.verdict?.recorded === null && all.every((facts) => !facts.hasFixes);
  return status === "unsupported" && ((isTyped && kind !== "range") || isOnlyUnplaced) ? unchecked(token, kind) : mark;
}
