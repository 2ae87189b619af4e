import type { ProductName } from "../mirror/products.ts";
import { editionOf } from "./editions.ts";
import { spells, wordsOf, wordsOfName } from "./held-names.ts";
import { productStem, vendorSpellings } from "./spellings.ts";

/** The ways in which two names can be names of one product. */

const EDITION =
  /(enterprise|community|professional|standard|pro|lts|esr|ee|ce|oss|open ?source|data ?center|core)(?: ?edition)?$/;

export function isSpellingOf(name: ProductName, other: ProductName): boolean {
  // "Mattermost Server" is kept as Mattermost's "server".
  const stemOf = ({ vendor, product }: ProductName): string =>
    /^(server|core|cms)$/.test(product) ? vendor : productStem(product);
  return stemOf(name) === stemOf(other) && vendorSpellings(other.vendor).includes(name.vendor);
}

/** Shorter names start too many others. */
const MIN_TELLING_CHARS = 5;

/** Issuers write "Jenkins Google Login Plugin" for `jenkins:google_login`, and "hapi node module" for `hapijs:hapi`. */
export function isWithin(short: ProductName, long: ProductName): boolean {
  const stem = productStem(short.product);
  if (!spells(wordsOfName(long), stem)) return false;
  const leads =
    long.product.startsWith(stem) &&
    (stem.length >= MIN_TELLING_CHARS || /^\w+(plugin|module|gem)$/.test(long.product));
  return leads || spells(wordsOf(long.label), short.vendor);
}

/** "lts", if one is "Jenkins LTS" and the other "Jenkins". */
export function editionIn(name: ProductName, base: ProductName): string | undefined {
  const stem = productStem(base.product);
  const added = name.product.startsWith(stem) ? productStem(name.product).slice(stem.length) : "";
  const [whole, edition] = EDITION.exec(added) ?? [];
  return edition && whole === added ? (editionOf(edition) ?? edition) : undefined;
}

export function withoutEdition(name: ProductName): string | undefined {
  const words = wordsOfName(name).join(" ");
  const start = words.search(EDITION);
  return words[start - 1] === " " ? words.slice(0, start - 1) : undefined;
}

/** "Exchange Server 2019 Cumulative Update 14" and Exchange Server. */
export function isReleaseOf(name: ProductName, base: ProductName): boolean {
  return (
    name.product.startsWith(base.product) &&
    /\D$/.test(base.product) &&
    /^\d/.test(name.product.slice(base.product.length))
  );
}

/** "adc" of Application Delivery Controller, whether or not "firmware" follows. */
export function initialsOf(words: readonly string[]): string {
  const telling = words.filter((word) => word !== "firmware" && word !== "software");
  return telling.map((word) => word[0]).join("");
}

/** "ASA" and "Adaptive Security Appliance", either way round. Two initials fit too many names. */
export function isShortFor(a: ProductName, b: ProductName): boolean {
  const abbreviates = (short: ProductName, long: ProductName): boolean =>
    short.product.length > 2 &&
    short.product[0] === long.product[0] &&
    initialsOf(wordsOfName(long)) === productStem(short.product);
  return abbreviates(a, b) || abbreviates(b, a);
}

/** An issuer may give its brand as the vendor: "NetScaler:ADC" is NVD's `citrix:netscaler_application_delivery_controller`. */
export function isBrandedAs(whole: ProductName, split: ProductName): boolean {
  const [brand, ...rest] = wordsOfName(whole);
  if (brand !== split.vendor || rest.length === 0) return false;
  return [productStem(rest.join("")), initialsOf(rest)].includes(productStem(split.product));
}
