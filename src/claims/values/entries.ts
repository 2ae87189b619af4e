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
    // The one document that was opened is what the answer is about, unless the id is said of a flaw that lacks it.
    const { opened } = context.dossier;
    const isTheOne = !isOfFlaw && opened.length === 1 && opened[0] === id;
    return { ...token, kind, verdict: isTheOne ? seenIn(sighting) : byTitle(token, sighting, scene, context) };
  });
}

/** A result that shows T1003.001 shows that there is a T1003. */
function sightingOfChild(id: string, { dossier }: Context): string | undefined {
  const child = [...dossier.titles.keys()].find((other) => other.startsWith(`${id}.`));
  return child && dossier.sighting(child);
}

/** A search gives several entries, so that an id is there says little. The words beside it must not name another. */
function byTitle(token: Token, sighting: string, scene: Scene, { dossier: { titles } }: Context): Mark["verdict"] {
  const { text: id } = token;
  const words = wordsBeside(token, scene);
  const fitOf = ([id, title]: [string, string]): Fit => {
    const [name = ""] = title.split(". ");
    const short = [...stemsOf(/\('(.+)'\)/.exec(name)?.[1] ?? name.replace(/^.*: /, ""))];
    const inName = short.filter((stem) => words.has(stem)).length;
    return {
      id,
      name,
      inName,
      share: inName / Math.max(1, short.length),
      inAll: [...stemsOf(title)].filter((stem) => words.has(stem)).length,
    };
  };
  const own = fitOf([id, titles.get(id) ?? ""]);
  const mentioned = scene.passage.own("entry").map(({ text }) => text);
  const family = (entry: string): string => entry.replace(/\d.*/, "");
  const rivals = [...titles]
    .filter(([other]) => family(other) === family(id) && !mentioned.includes(other) && !other.startsWith(`${id}.`))
    .map(fitOf);
  if (own.inAll >= 2 && rivals.every(({ inAll }) => inAll < own.inAll)) return seenIn(sighting);

  const meant = rivals.find(({ share, inName }) => share === 1 && (own.share < 1 || inName > own.inName));
  if (!meant || (own.name === "" && meant.inName < 2)) return own.share >= 0.5 ? seenIn(sighting) : undefined;
  return {
    status: own.name === "" || own.inName > 0 || meant.inAll < 2 ? "unsupported" : "contradicted",
    evidence_id: sighting,
    recorded: `${own.name && `${id.toUpperCase()} is ${own.name}, and `}${meant.name} is ${meant.id.toUpperCase()}`,
  };
}

/** How many of the words beside an id are in an entry's short name, and in all that is said of it. */
interface Fit {
  id: string;
  name: string;
  inName: number;
  /** Of the short name's words. */
  share: number;
  inAll: number;
}

function wordsBeside(token: Token, { passage, setting }: Scene): ReadonlySet<string> {
  const entries = passage.own("entry");
  const at = entries.indexOf(token);
  const isBracketed = passage.before(token).endsWith("(") && passage.after(token).startsWith(")");
  const near = passage.text.slice(
    entries[at - 1]?.end ?? passage.ownFrom,
    isBracketed ? token.start : entries[at + 1]?.start,
  );
  const row = setting.beside.filter((one) => one.ownFrom > 0 && one !== passage && one.own("entry").length === 0);
  return stemsOf([near, ...row.map(({ text, ownFrom }) => text.slice(ownFrom))].join(" "));
}
