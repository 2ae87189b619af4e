import { nameOf } from "../evidence/dossier.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Token } from "../text/tokens.ts";
import { type Context, type Mark, seenIn, UNSEEN, type Verdict } from "./mark.ts";
import { describedInstead, nameInstead, productInstead } from "./misnaming.ts";

/** `values` are the marks of the id's sentence and of those that go on about it. */
export function idMarks(scene: Scene, values: readonly Mark[], context: Context): Mark[] {
  return scene.passage.own("id").map((token) => ({
    ...token,
    kind: token.text.startsWith("cve-") ? "cve_id" : "advisory_id",
    verdict: verdictOn(token, scene, values, context),
  }));
}

function verdictOn(token: Token, scene: Scene, values: readonly Mark[], context: Context): Verdict | undefined {
  const { dossier, question } = context;
  const flaw = dossier.flaw(token.text);
  const sighting = flaw.evidenceId || dossier.sighting(token.text);
  if (!sighting) return question.values.has(token.text) ? undefined : UNSEEN;
  const wrong = (recorded: string): Verdict => ({ status: "contradicted", evidence_id: sighting, recorded });

  const misnamed = nameInstead(token, flaw, scene, context);
  if (misnamed) return wrong(misnamed);

  const product = productInstead(token, flaw, scene, context);
  if (product) return { status: "unsupported", evidence_id: sighting, recorded: `no result ties it to ${product}` };

  // What is said of several flaws counts against the one that it does not hold for.
  const isOwn = ({ of, test }: NonNullable<Mark["said"]>): boolean =>
    of.flaws.length === 1 || (of.flaws.length === 2 && test(flaw)?.status !== "supported");
  const said = values.flatMap(({ said, verdict }) =>
    said?.of.isSure && said.of.flaws.includes(flaw) && verdict && isOwn(said) ? { ...said, verdict } : [],
  );
  const doubted = said.filter(({ verdict }) => verdict.status !== "supported").length;
  const agreeing = (other: Flaw): number => said.filter(({ test }) => test(other)?.status === "supported").length;
  const meant =
    doubted > 0 ? context.pool.find((other) => other !== flaw && agreeing(other) > said.length - doubted) : undefined;
  const described = describedInstead(token, flaw, scene, context);
  if (meant && (doubted > 1 || described)) return wrong(`what is said of it is true of ${nameOf(meant)}`);
  if (described)
    return {
      status: "unsupported",
      evidence_id: described.evidenceId,
      recorded: `the words beside it describe ${nameOf(described)}`,
    };
  return meant ? undefined : seenIn(sighting);
}
