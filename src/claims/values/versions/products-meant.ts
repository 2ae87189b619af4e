import { remembering } from "../../../versions/remembering.ts";
import type { Flaw } from "../../evidence/flaw.ts";
import type { Product } from "../../evidence/product.ts";
import { stemsOf } from "../../subjects/descriptions.ts";
import type { Owner } from "./owner.ts";

/** A distribution's build has a revision or an epoch. */
const BUILD = /^\d:|\d-r?\d|[~+]\w/;

const stemsOfName = remembering(stemsOf);

/**
 * The product that was named, or else those that have the flaw themselves. Another of the record's products is meant
 * only if the version is one of its own and something in the answer points to it.
 */
export function productsMeant(version: string, { products }: Flaw, { key, words, stranger }: Owner): Product[] {
  const names = ({ fixes, ranges }: Product): boolean =>
    [...fixes, ...ranges.flatMap((bounds) => Object.values(bounds))].some((one) => one.toLowerCase() === version);
  const named = products.filter(({ keys }) => key !== undefined && keys.includes(key));
  const main = (named.length > 0 ? named : products).filter(({ isMain }) => isMain);
  const plain = named.length > 0 ? (main.length > 0 ? main : named) : bestNamed(main, words);
  if (plain.some(names)) return plain;
  const ownWords = stemsOfName(plain.map(({ name }) => name).join(" "));
  const isHinted = ({ name, isMain }: Product): boolean =>
    BUILD.test(version) ||
    (stranger !== undefined && isMain) ||
    [...stemsOfName(name)].some((stem) => words.has(stem) && !ownWords.has(stem));
  const hinted = products.filter((one) => names(one) && isHinted(one));
  return hinted.length > 0 ? hinted : plain;
}

/** "Archer C7" is enough to tell `archer_c7_(2.0)_firmware` from its vendor's other products. */
function bestNamed(products: readonly Product[], words: ReadonlySet<string>): Product[] {
  const counts = products.map(({ name }) => [...stemsOfName(name)].filter((stem) => words.has(stem)).length);
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  return products.filter((_, at) => most < 2 || counts[at] === most);
}
