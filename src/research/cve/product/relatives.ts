import type { Sqlite } from "../../../store/sqlite.ts";
import type { ProductName } from "../mirror/products.ts";
import { type FoundProduct, findProduct, isOwnVendor } from "./find.ts";
import {
  distinct,
  isAmong,
  learntAliases,
  namesCalled,
  namesOfVendors,
  namesOverlapping,
  namesStartingWith,
  spells,
  wordsOfName,
} from "./held-names.ts";
import { knownUnder } from "./known-products.ts";
import { editionIn, isBrandedAs, isReleaseOf, isShortFor, isSpellingOf, isWithin, withoutEdition } from "./likeness.ts";
import { productStem, vendorSpellings } from "./spellings.ts";

/** A product, with the other names that its records may be filed under. */
export interface Product {
  label: string;
  /** Each name that is this product, the main one first. */
  names: [ProductName, ...ProductName[]];
  /** Those of them that are the edition asked about. Where a record has ranges under one, only those apply. */
  ofEdition: ProductName[];
  /** The others of those that the mirror holds. */
  aliases: ProductName[];
  /** May be this product. A record of theirs that would affect the version is listed as unknown. */
  likely: ProductName[];
  /** Whether only a little-known name was given, which a part of another product may bear too. */
  mayBePart: boolean;
  /** Names that are like it, and are not searched. */
  similar: ProductName[];
}

export function withRelatives(db: Sqlite, found: FoundProduct & { editions: readonly string[] }): Product {
  const { name: asked, foundBy, rivals, editions } = found;
  const known = knownUnder(asked.vendor, asked.product);
  const given = known?.names ?? [asked];
  const [main = asked] = given;
  const siblings = namesOfVendors(
    db,
    given.flatMap(({ vendor }) => (vendor ? vendorSpellings(vendor) : [])),
  );
  const namesakes = namesCalled(db, main.product);
  const exactNamesakes = namesakes.filter(({ product }) => product === main.product);
  const strangers = exactNamesakes.filter((name) => !isOwnVendor(name));

  const ofEdition = siblings.filter((sibling) => editions.includes(editionIn(sibling, main) ?? ""));
  const heirs = known || isOwnVendor(main) ? [] : namesCalled(db, main.vendor + main.product);
  const same = [
    ...given,
    ...exactNamesakes.filter(isOwnVendor),
    // With no vendor typed, a single other vendor is the same product under an earlier or a later owner.
    ...(foundBy === "name" && strangers.length === 1 ? strangers : []),
    ...siblings.filter((sibling) => known?.isFamily && sibling.product.startsWith(main.product)),
    ...ofEdition,
    // A buyer keeps the old vendor in the name: `jdedwards:enterpriseone_tools` is Oracle's "JD Edwards EnterpriseOne Tools".
    ...heirs,
  ];
  const spelt = siblings.filter((sibling) => same.some((name) => isSpellingOf(sibling, name)));
  const others = distinct([main, ...same, ...spelt, ...[asked, main].flatMap((name) => learntAliases(db, name))]).slice(
    1,
  );
  const isOther = (name: ProductName): boolean => !isAmong(name, [main, ...others]);

  const [brand = ""] = wordsOfName(main);
  const branded = [...namesStartingWith(db, main.vendor || main.product), ...namesOfVendors(db, [brand])];
  const likely = distinct([
    ...rivals,
    // A product that is its own vendor, as `exim:exim` is, was often filed under its author's name at first.
    ...(!known && isOwnVendor(main) ? strangers : []),
    ...siblings.filter((sibling) => (editions.length === 0 && editionIn(sibling, main)) || isShortFor(sibling, main)),
    ...siblings.filter((sibling) => isReleaseOf(sibling, main)),
    ...branded.filter((other) => isBrandedAs(other, main) || isBrandedAs(main, other)),
    ...basesOf(db, main),
  ]).filter(isOther);

  const stem = productStem(main.product);
  const similar = [
    ...namesakes,
    ...siblings.filter(({ product }) => product.includes(stem) || spells(wordsOfName(main), productStem(product))),
    ...namesOverlapping(db, main).filter((other) => isWithin(main, other) || isWithin(other, main)),
  ];
  return {
    label: main.label,
    names: [main, ...others],
    ofEdition,
    aliases: distinct([...siblings, ...namesakes, ...heirs]).filter((name) => isAmong(name, others)),
    likely,
    mayBePart: foundBy === "name" && !known,
    similar: distinct([...likely, ...similar]).filter(isOther),
  };
}

/** Jenkins, of "Jenkins LTS". */
function basesOf(db: Sqlite, name: ProductName): ProductName[] {
  const base = withoutEdition(name);
  const found = base === undefined ? undefined : findProduct(db, base, name.vendor || undefined);
  return found ? [found.name] : [];
}
