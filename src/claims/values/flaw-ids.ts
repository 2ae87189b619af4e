import { nameOf } from "../evidence/dossier.ts";
import type { Flaw } from "../evidence/flaw.ts";
import { labelOf, stemsOf } from "../subjects/descriptions.ts";
import type { Scene } from "../subjects/scene.ts";
import { displayId } from "../text/ids.ts";
import type { Token } from "../text/tokens.ts";
import { type Context, type Mark, seenIn, UNSEEN, type Verdict } from "./mark.ts";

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

  const misnamed = misnaming(token, flaw, scene, context);
  if (misnamed) return wrong(misnamed);

  const said = values.flatMap(({ said, verdict }) =>
    said?.of.flaws.length === 1 && said.of.flaws[0] === flaw && verdict ? { ...said, verdict } : [],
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

/** The one other flaw whose record has the words beside the id, if its own record has none of them. */
function describedInstead(
  token: Token,
  flaw: Flaw,
  { passage, references }: Scene,
  { pool }: Context,
): Flaw | undefined {
  const reference = references.find(
    ({ start, end, subject }) => start <= token.start && end >= token.end && subject.flaws.length === 1,
  );
  const isNicknamed = passage
    .own("nickname")
    .some(({ start }) => reference && start >= reference.start && start < reference.end);
  const words = reference && !isNicknamed ? [...stemsOf(labelOf(passage, reference))] : [];
  const shared = (text: string): number => {
    const stems = stemsOf(text);
    return words.filter((word) => stems.has(word)).length;
  };
  const isOwn = (one: Flaw): number =>
    shared([one.title, one.description, ...one.products.map(({ name }) => name)].join(" "));
  if (words.length === 0 || flaw.title + flaw.description === "" || isOwn(flaw) > 0) return undefined;
  const others = pool.filter((other) => shared(other.title || other.description) * 2 >= words.length);
  return others.length === 1 ? others[0] : undefined;
}

const APPOSITION =
  /^(?:\(|,? ?(?:is|es)|[(,]? ?(?:aka|alias|(?:also |better )?\w+(?:ed|wn) as|(?:tambien )?\w+d[oa] como|apodad[oa]))$/;

/** Another flaw's nickname, alias, package or title right beside the id. */
function misnaming(token: Token, flaw: Flaw, scene: Scene, { names, dossier }: Context): string | undefined {
  const { passage } = scene;
  const tokens = passage.own("id", "nickname");
  const at = tokens.indexOf(token);
  for (const other of [tokens[at - 1], tokens[at + 1]]) {
    if (!other || !APPOSITION.test(passage.between(Math.min(other.end, token.end), Math.max(other.start, token.start))))
      continue;
    const ids = other.form === "nickname" ? names.idsOf(other.text) : dossier.flaw(other.text).ids;
    const isComparable =
      other.form === "nickname"
        ? flaw.ids.some((id) => id.startsWith("cve-"))
        : other.text.slice(0, 3) !== token.text.slice(0, 3) && ids.length > 1 && flaw.ids.length > 1;
    if (isComparable && !ids.some((id) => flaw.ids.includes(id))) {
      return `${passage.written.slice(other.start, other.end)} is ${ids
        .filter((id) => id !== other.text)
        .slice(0, 4)
        .map(displayId)
        .join(", ")}`;
    }
  }
  return undefined;
}
