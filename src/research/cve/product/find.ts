import type { Sqlite } from "../../../store/sqlite.ts";
import type { ProductName } from "../mirror/products.ts";
import { nameKey, productKey } from "../names.ts";
import { editionOf } from "./editions.ts";
import {
  type HeldName,
  isVendor,
  namesCalled,
  namesOfVendors,
  namesStartingWith,
  wordsOf,
  wordsOfName,
} from "./held-names.ts";
import { type KnownProduct, knownAs, knownUnder } from "./known-products.ts";
import { initialsOf } from "./likeness.ts";
import { productStem, vendorSpellings } from "./spellings.ts";

/** What a typed name stands for. */
export interface FoundProduct {
  name: ProductName;
  /**
   * "vendor": its vendor was given. "fame": it is one of the known products. "name": only the product's name was given.
   * "guess": only the start or the initials of its name were.
   */
  foundBy: "vendor" | "fame" | "name" | "guess";
  /** The other vendors' products that the name could as well mean. */
  rivals: HeldName[];
}

const MODEL_NUMBER = /^[3-9]\d{3}$/;
const MAX_VENDOR_WORDS = 4;
const MIN_GUESSED_CHARS = 3;

/** By its whole name, with or without its vendor in front. */
export function findProduct(db: Sqlite, typed: string, vendor?: string): FoundProduct | undefined {
  // An issuer's "Jenkins LTS" has only a few of that edition's records, and NVD's "ASA 5505" only those of the hardware.
  const [, base = "", last = ""] = /^(.+?)[ _-](\w+)(?: edition)?$/i.exec(typed) ?? [];
  const general = editionOf(last) || MODEL_NUMBER.test(last) ? findProduct(db, base, vendor) : undefined;
  return general && knownUnder(general.name.vendor, general.name.product) && !knownAs(nameKey(typed))
    ? general
    : byName(db, typed, vendor);
}

function byName(db: Sqlite, typed: string, vendor: string | undefined): FoundProduct | undefined {
  if (vendor !== undefined) return ofVendor(db, vendor, typed);
  const key = nameKey(typed);
  const known = knownAs(key);
  const held = key === "" ? [] : namesCalled(db, key);
  const isHeld = (name: ProductName): boolean =>
    namesCalled(db, name.product).some(({ vendor }) => vendor === name.vendor);
  if (known && (held.length === 0 || known.names.some(isHeld)))
    return { name: known.names[0], foundBy: "fame", rivals: [] };
  for (const [first, rest] of splits(typed)) {
    const found = ofVendor(db, first, rest);
    if (found) return found;
  }
  const exact = held.filter(({ product }) => product === key);
  const meanings = exact.length > 0 ? exact : held;
  // Issuers often give no vendor. Such rows belong to whichever vendor is meant.
  const named = meanings.filter((name) => name.vendor !== "");
  const [name = meanings[0]] = named;
  if (!name) return undefined;
  const others = named.filter((other) => !isOwnVendor(other));
  return { name, foundBy: "name", rivals: others.length > 1 ? others.filter((other) => other !== name) : [] };
}

/** By the first words or the initials of its name, if those fit one product alone. */
export function guessProduct(db: Sqlite, typed: string, vendor?: string): FoundProduct | undefined {
  const readings = vendor === undefined ? [...splits(typed), [undefined, typed] as const] : [[vendor, typed] as const];
  for (const [first, rest] of readings) {
    const key = nameKey(rest);
    if (key.length < MIN_GUESSED_CHARS || (first !== undefined && !isVendor(db, vendorSpellings(first)))) continue;
    const names = first === undefined ? namesStartingWith(db, key) : namesOfVendors(db, vendorSpellings(first), key[0]);
    const fitting = names.filter((name) => {
      const words = wordsOfName(name);
      return words.some((_, at) => words.slice(0, at + 1).join("") === key) || initialsOf(words) === key;
    });
    const [name] = fitting;
    if (name && fitting.every(({ product }) => productStem(product) === productStem(name.product)))
      return { name, foundBy: "guess", rivals: fitting.slice(1) };
  }
  return undefined;
}

/** True of "openssl:openssl", "PHP Group:PHP" and a product with no vendor. */
export function isOwnVendor({ vendor, product, label }: ProductName): boolean {
  // The issuer's "Linux Linux" is the kernel, and no part of `debian:debian_linux`.
  if ((knownUnder(vendor, product)?.names[0].product ?? product) !== product) return false;
  return vendor === "" || vendor === product || wordsOf(label)[0] === product;
}

/** Each way in which "palo alto networks pan-os" could start with a vendor. */
function splits(typed: string): (readonly [vendor: string, product: string])[] {
  return Array.from(typed.matchAll(/[\s_/-]+(?=\S)/g), ({ index, 0: gap }) => {
    return [typed.slice(0, index), typed.slice(index + gap.length)] as const;
  }).slice(0, MAX_VENDOR_WORDS);
}

function ofVendor(db: Sqlite, typedVendor: string, typed: string): FoundProduct | undefined {
  const vendors = vendorSpellings(typedVendor);
  const key = productKey(typed, vendors[0] ?? "");
  if (key === "") return undefined;
  const isTheirs = ({ vendor }: ProductName): boolean => vendors.includes(vendor);
  const held = namesCalled(db, key).filter(isTheirs);
  const famous = (known: KnownProduct | undefined): ProductName | undefined =>
    known?.names.some(isTheirs) ? known.names[0] : undefined;
  const name =
    held.find(({ product }) => product === key) ??
    held[0] ??
    vendors.map((vendor) => famous(knownUnder(vendor, key))).find(Boolean) ??
    famous(knownAs(nameKey(typed)));
  return name && { name, foundBy: "vendor", rivals: [] };
}
