import type { Flaw } from "../evidence/flaw.ts";
import { labelOf, stemsOf } from "../subjects/descriptions.ts";
import type { Scene } from "../subjects/scene.ts";
import { displayId } from "../text/ids.ts";
import type { Token } from "../text/tokens.ts";
import type { Context } from "./mark.ts";

/** A product that stands right before the id or heads its row, and has flaws of its own, of which this is none. */
export function productInstead(
  token: Token,
  flaw: Flaw,
  { passage, setting }: Scene,
  { names }: Context,
): string | undefined {
  const last = passage.own("product").findLast(({ end }) => end <= token.start);
  const [side] = passage.ownFrom > 0 && passage.tokens.length === 1 ? setting.beside : [];
  const [holder, product] =
    last && HAS.test(passage.between(last.end, token.start)) ? [passage, last] : [side, side?.own("product")[0]];
  if (!holder || !product || flaw.products.length === 0 || names.flawsOf(product).length === 0) return undefined;
  const written = holder.written.slice(product.start, product.end);
  const isOwn =
    flaw.products.some(({ keys }) => keys.includes(product.text)) ||
    `${flaw.title} ${flaw.description}`.toLowerCase().includes(written.toLowerCase());
  return isOwn ? undefined : written;
}

const HAS = /^(?:§ ?)?(?:\w+ )?(?:\(|:|has|tiene|it's|is|es|(?:affected|hit) by|vulnerable (?:to|a)|afectad[oa] por)$/;

/** The one other flaw whose record has the words beside the id, if its own record has none of them. */
export function describedInstead(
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
