import { nameKey } from "../../research/cve/names.ts";
import type { Flaw } from "../evidence/flaw.ts";
import { labelOf, stemsOf } from "../subjects/descriptions.ts";
import type { Scene } from "../subjects/scene.ts";
import { displayId } from "../text/ids.ts";
import type { Token } from "../text/tokens.ts";
import type { Context } from "./mark.ts";

/** A product that stands right before the id or heads its row, column or list, and has flaws of its own, of which this is none. */
export function productInstead(
  token: Token,
  flaw: Flaw,
  { passage, setting }: Scene,
  { names }: Context,
): string | undefined {
  const last = passage.own("product").findLast(({ end }) => end <= token.start);
  const standsUnder =
    setting.isConfined && passage.between(passage.ownFrom, token.start) === "" && passage.own("product").length === 0;
  const key =
    last && HAS.test(passage.between(last.end, token.start)) ? last.text : standsUnder ? setting.product : undefined;
  if (key === undefined || flaw.products.length === 0) return undefined;
  const [its] = names.flawsOf({ ...token, form: "product", text: key });
  const isOwn =
    flaw.products.some(({ keys }) => keys.includes(key)) || nameKey(`${flaw.title} ${flaw.description}`).includes(key);
  return isOwn ? undefined : its?.products.find(({ keys }) => keys.includes(key))?.name;
}

const HAS =
  /^(?:§ ?)?(?:\w+ )?(?:[(:]|(?<=^),|has|tiene|it's|is|es|(?:affected|hit) by|vulnerable (?:to|a)|afectad[oa] por)$/;

const recordStems = new WeakMap<Flaw, ReadonlySet<string>>();

function stemsOfRecord(flaw: Flaw): ReadonlySet<string> {
  const names = flaw.products.filter(({ isMain }) => isMain).map(({ name }) => name);
  const stems = recordStems.get(flaw) ?? stemsOf([flaw.title, flaw.description, ...names].join(" "));
  recordStems.set(flaw, stems);
  return stems;
}

/** Chance accounts for a word or two. */
const CLEAR_LEAD = 3;

/** Another flaw whose record fits the words around the id better than its own does. */
export function describedInstead(
  token: Token,
  flaw: Flaw,
  scene: Scene,
  next: Scene | undefined,
  { pool }: Context,
): { flaw: Flaw; isPlain: boolean } | undefined {
  const { passage, references } = scene;
  const names = references.filter(({ by }) => by === "name");
  const at = names.findIndex(({ start, end }) => start <= token.start && end >= token.end);
  const reference = names[at];
  const isNicknamed = passage
    .own("nickname")
    .some(({ start }) => reference && start >= reference.start && start < reference.end);
  const own = stemsOfRecord(flaw);
  if (reference?.subject.flaws.length !== 1 || isNicknamed || own.size === 0) return undefined;

  const label = [...stemsOf(labelOf(passage, reference))];
  const fitsLabel = (stems: ReadonlySet<string>): boolean =>
    label.filter((stem) => stems.has(stem)).length * 2 >= label.length;
  const isOthers = label.length > 0 && !label.some((stem) => own.has(stem));
  const labelled = isOthers ? pool.filter(({ title, description }) => fitsLabel(stemsOf(title || description))) : [];
  if (labelled.length === 1 && labelled[0]) return { flaw: labelled[0], isPlain: true };
  if (names.length > 1 || passage.ownFrom > 0) return undefined;

  const goesOn =
    next?.setting.beside.at(-1) === passage && !next.references.some(({ by }) => by === "name" || by === "pointer");
  const words = [...stemsOf(`${passage.text} ${goesOn ? next.passage.text : ""}`)];
  const [best] = pool
    .map((other) => {
      const stems = stemsOfRecord(other);
      const [theirs, ours] = [
        words.filter((stem) => stems.has(stem) && !own.has(stem)),
        words.filter((stem) => own.has(stem) && !stems.has(stem)),
      ];
      return { flaw: other, lead: theirs.length - 2 * ours.length };
    })
    .sort((a, b) => b.lead - a.lead);
  return best && best.lead > 0 ? { flaw: best.flaw, isPlain: best.lead >= CLEAR_LEAD } : undefined;
}

const APPOSITION =
  /^(?:\(|,? ?(?:is|es)|[(,]? ?(?:(?:is|es|esta) )?(?:aka|alias|(?:also |better )?\w+(?:ed|wn) as|(?:tambien )?\w+d[oa] como|apodad[oa]))$/;

/** Another flaw's nickname or alias right beside the id. It gives a sentence on whose that is. */
export function nameInstead(token: Token, flaw: Flaw, scene: Scene, { names, dossier }: Context): string | undefined {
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
