/** Ids of CWE, CAPEC and ATT&CK. */
import type { Flaw } from "../evidence/flaw.ts";
import { stemsOf } from "../subjects/descriptions.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, seenIn, UNSEEN, unchecked } from "./mark.ts";

export function entryMarks(scene: Scene, context: Context): Mark[] {
  return scene.passage.own("entry").map((token) => {
    const { text: id } = token;
    const kind = id.startsWith("cwe") ? "cwe" : "attack_id";
    const sighting = context.dossier.sighting(id) ?? sightingOfChild(id, context);
    const subject = scene.subjectAt(token);
    const isOfFlaw = kind === "cwe" && subject.flaws.some(({ cwes }) => cwes);
    if (isOfFlaw && !scene.passage.isSupposed(token)) {
      const test = ({ cwes }: Flaw): Finding =>
        cwes && agreesIf(cwes.includes(id), cwes.join(", ").toUpperCase() || "no CWE");
      const mark = judged({ ...token, kind, subject, test, words: id }, scene, context);
      const isFromPage = context.dossier.sightingInProse(id) !== undefined && mark.verdict?.status !== "supported";
      if (!isFromPage || (subject.isNamed && subject.isSure))
        return mark.verdict || sighting ? mark : { ...mark, verdict: UNSEEN };
    }
    if (!sighting)
      return context.question.values.has(id) ? unchecked(token, kind) : { ...token, kind, verdict: UNSEEN };
    return { ...token, kind, verdict: byTitle(token, sighting, scene, context) };
  });
}

/** A result that shows T1003.001 shows that there is a T1003. */
function sightingOfChild(id: string, { titles, dossier }: Context): string | undefined {
  const child = [...titles.keys()].find((other) => other.startsWith(`${id}.`));
  return child && dossier.sighting(child);
}

/** A search gives several entries, so that an id is there says little. The words beside it must not name another. */
function byTitle(token: Token, sighting: string, scene: Scene, context: Context): Mark["verdict"] {
  const { passage, setting } = scene;
  const entries = passage.own("entry");
  const at = entries.indexOf(token);
  const near = passage.text.slice(entries[at - 1]?.end ?? passage.ownFrom, entries[at + 1]?.start);
  const row = setting.beside.filter((one) => one.ownFrom > 0 && one !== passage && one.own("entry").length === 0);
  const words = stemsOf([near, ...row.map((one) => one.text.slice(one.ownFrom))].join(" "));
  const nameIn = (title: string): string => title.split(". ")[0] ?? "";
  const sharedWith = (text: string): number => [...stemsOf(text)].filter((stem) => words.has(stem)).length;
  const fitOf = (title = ""): number => {
    const name = /\('(.+)'\)/.exec(title)?.[1] ?? nameIn(title).replace(/^.*: /, "");
    return sharedWith(name) / Math.max(1, stemsOf(name).size);
  };
  const own = context.titles.get(token.text);
  const fit = fitOf(own);
  if (fit === 1) return seenIn(sighting);
  const family = token.text.replace(/\d.*/, "");
  const isRival = ([id]: [string, string]): boolean =>
    id.replace(/\d.*/, "") === family && !entries.some(({ text }) => text === id) && !id.startsWith(`${token.text}.`);
  const rival = [...context.titles].find((entry) => isRival(entry) && fitOf(entry[1]) === 1);
  const isOpened = context.dossier.wasOpened(token.text);
  const isBestFit =
    own &&
    sharedWith(own) >= 2 &&
    [...context.titles].every((entry) => !isRival(entry) || sharedWith(entry[1]) < sharedWith(own));
  if (rival && own && !isOpened && !isBestFit) {
    const recorded = `${token.text.toUpperCase()} is ${nameIn(own)}, and ${nameIn(rival[1])} is ${rival[0].toUpperCase()}`;
    return {
      status: fit > 0 || sharedWith(rival[1]) < 2 ? "unsupported" : "contradicted",
      evidence_id: sighting,
      recorded,
    };
  }
  return fit >= 0.5 || isOpened || isBestFit ? seenIn(sighting) : undefined;
}
