import { stemsOf } from "../../subjects/descriptions.ts";
import type { Scene } from "../../subjects/scene.ts";
import type { Passage, Place } from "../../text/passage.ts";
import { anyOf, endsWith } from "../../text/pattern.ts";

/** Whose version it is. */
export interface Owner {
  /** The key of a product that the evidence has. */
  key: string | undefined;
  /** The stems of the words around it, which may be part of a longer name. */
  words: ReadonlySet<string>;
  /** The word before it, where that looks like a name and is no product's that the evidence has. */
  stranger: string | undefined;
}

const CHARS_BEFORE = 120;
const CHARS_AFTER = 40;

export function ownerOf(place: Place, scene: Scene): Owner {
  const { passage, setting } = scene;
  const side = passage.ownFrom > 0 ? (setting.beside[0]?.text.slice(0, CHARS_BEFORE) ?? "") : "";
  // In a list of products and versions, the words before the previous version are another's.
  const previous = passage.own("number").findLast(({ end }) => end <= place.start);
  const from = previous && passage.between(previous.end, place.start).includes("¶") ? previous.end : 0;
  const around =
    passage.text.slice(Math.max(from, place.start - CHARS_BEFORE), place.end) +
    ` ${passage.text.slice(place.end, place.end + CHARS_AFTER).split(/[,;]| (?:and|y) /)[0]}`;
  return { key: scene.productAt(place), words: stemsOf(`${side} ${around}`), stranger: strangerBefore(place, passage) };
}

/** Words that stand before a version, and are no product's name. */
const NO_NAME = endsWith(
  anyOf(
    "in, to, on, at, of, is, are, was, and, or, but, so, the, an?",
    "your, you, it, them, that, this, with, from, for, than, since, until",
    "before, through, below, under, only, even, both, all, yes, no",
    "least, minimum, now, today, first, straight, directly, everything",
    "versions?, releases?, builds?, firmware, update, upgrade, move, go",
    "bump, patch, fix, lts, esr, use, target, install, pin, package, gem, plugin",
    "en, la, el, las, los, de, del, y, o, con, tu, su, vuestra, nuestra, para",
    "hasta, desde, solo, minimo, versiones, si, ni, ya, sube, pasa, actualiza",
  ),
);
const MOVED = /\b(?:upgrade|update|bump|move|actualiza|sube) [\w.-]+$/;
const AFTER_A_PRODUCT = /¶(?: [^ ,;§]+){1,2}$/;

function strangerBefore(place: Place, passage: Passage): string | undefined {
  const whole = passage.before(place).replace(/[@=]+$/, "");
  const before = whole.replace(/(?: (?:to|a|la|version))+$/, "");
  const [word] = /[a-z][\w.-]*$/.exec(before) ?? [];
  if (!word || NO_NAME.test(before) || AFTER_A_PRODUCT.test(before)) return undefined;
  const opens = /^\W*$/.test(before.slice(0, -word.length));
  const at = passage.text.lastIndexOf(word, place.start);
  const hasCapital = /\p{Lu}/u.test(passage.written.slice(at + Number(opens), at + word.length));
  return hasCapital || MOVED.test(before) || (opens && whole === before && !/(?:ed|ing|ly)$/.test(word))
    ? word
    : undefined;
}
