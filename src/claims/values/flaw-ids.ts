import { nameOf } from "../evidence/dossier.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Token } from "../text/tokens.ts";
import { type Context, type Mark, seenIn, UNSEEN, type Verdict } from "./mark.ts";
import { describedInstead, nameInstead, productInstead } from "./misnaming.ts";

/** What stands around an id's passage. */
export interface Nearby {
  /** The marks of that passage and of those that go on from it. */
  marks: readonly Mark[];
  next: Scene | undefined;
}

export function idMarks(scene: Scene, nearby: Nearby, context: Context): Mark[] {
  return scene.passage.own("id").map((token) => ({
    ...token,
    kind: token.text.startsWith("cve-") ? "cve_id" : "advisory_id",
    verdict: verdictOn(token, scene, nearby, context),
  }));
}

function verdictOn(token: Token, scene: Scene, nearby: Nearby, context: Context): Verdict | undefined {
  const { dossier, question } = context;
  const flaw = dossier.flaw(token.text);
  const sighting = flaw.evidenceId || dossier.sighting(token.text);
  if (!sighting) return question.values.has(token.text) ? undefined : UNSEEN;
  const doubted = (status: Verdict["status"], recorded: string): Verdict => ({
    status,
    evidence_id: sighting,
    recorded,
  });

  const misnamed = nameInstead(token, flaw, scene, context);
  if (misnamed) return doubted("contradicted", misnamed);
  const product = productInstead(token, flaw, scene, context);
  if (product) return doubted("unsupported", `no result ties it to ${product}`);

  const meant = flawThatFits(flaw, nearby.marks, context);
  const described = describedInstead(token, flaw, scene, nearby.next, context);
  if (meant) {
    const isPlain =
      (meant.count > 1 && flaw.evidenceId !== "") || (described?.isPlain && described.flaw === meant.flaw);
    return doubted(isPlain ? "contradicted" : "unsupported", `what is said of it is true of ${nameOf(meant.flaw)}`);
  }
  if (described?.isPlain) return doubted("unsupported", `the words beside it describe ${nameOf(described.flaw)}`);
  const isRepeated = scene.passage.own("id").some((other) => other !== token && other.text === token.text);
  return described || isRepeated ? undefined : seenIn(sighting);
}

/** Another flaw of which more of the values hold that are said of this one, and how many of them do not hold for this. */
function flawThatFits(
  flaw: Flaw,
  marks: readonly Mark[],
  { pool }: Context,
): { flaw: Flaw; count: number } | undefined {
  const said = marks.flatMap(({ said, verdict }) => {
    if (!said?.of.isSure || !said.of.flaws.includes(flaw) || !verdict) return [];
    const isDoubted = verdict.status !== "supported" && said.test(flaw)?.status !== "supported";
    // What is said of two flaws counts only against the one that it does not hold for.
    return said.of.flaws.length === 1 || (said.of.flaws.length === 2 && isDoubted) ? { ...said, isDoubted } : [];
  });
  const count = said.filter(({ isDoubted }) => isDoubted).length;
  const agreeing = (other: Flaw): number =>
    said.filter(({ test, of }) => !of.flaws.includes(other) && test(other)?.status === "supported").length;
  const other = count > 0 ? pool.find((one) => agreeing(one) > said.length - count) : undefined;
  return other && { flaw: other, count };
}
