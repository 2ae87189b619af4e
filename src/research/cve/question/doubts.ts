import type { Doubt } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { nameKey } from "../names.ts";
import { type FoundProduct, isOwnVendor } from "../product/find.ts";
import { isVendor, namesCalled } from "../product/held-names.ts";
import { knownAs } from "../product/known-products.ts";
import { isEverydayWord } from "./everyday-word.ts";
import type { Mention } from "./mentions.ts";
import { messages } from "./messages.ts";
import { isOtherService, textOf, type Word } from "./words.ts";

/** Why the product that `name` was taken to mean may not be the one. `unread` are those of `words` left unexplained. */
export function nameDoubts(
  db: Sqlite,
  name: readonly Word[],
  found: FoundProduct,
  unread: readonly Word[],
  words: readonly Word[],
): Doubt[] {
  const { label, vendor, product } = found.name;
  if (found.foundBy === "guess") {
    const reason = messages.name_guessed({ typed: textOf(name), product: label });
    return [{ reason, next: messages.confirm_product({ product: label }) }];
  }
  const at = words.findIndex(({ start }) => start === name[0]?.start);
  // "Acme Tomcat" may be Acme's own product, and a little-known name may be the end of a longer one.
  const before = unread.find((word) => word === words[at - 1]);
  if (before && (at === 1 || /^\p{Lu}/u.test(before.text) || found.foundBy === "name"))
    return [doubtOf(textOf([before, ...name]), found)];
  // "Apache" is the web server, and "Apache SSHD" is not.
  const after = words[at + name.length];
  if (after && isOtherService(after) && nameKey(textOf(name)) === vendor && !product.startsWith(vendor))
    return [doubtOf(textOf([...name, after]), found)];
  return isEverydayWord(db, found) ? [doubtOf(textOf(name), found)] : borrowedNameDoubts(db, textOf(name), found);
}

/** A product that bears another vendor's name, as `mattermost:zoom` does, is mostly an add-on that talks to theirs. */
export function borrowedNameDoubts(db: Sqlite, typed: string, found: FoundProduct): Doubt[] {
  const { vendor, product } = found.name;
  const isBorrowed =
    found.foundBy === "name" &&
    !vendor.includes(product) &&
    isVendor(db, [product]) &&
    !namesCalled(db, product).some(isOwnVendor);
  return isBorrowed ? [doubtOf(typed, found)] : [];
}

function doubtOf(typed: string, { name: { label: product } }: FoundProduct): Doubt {
  return { reason: messages.name_in_doubt({ typed, product }), next: messages.confirm_product({ product }) };
}

const CONJUNCTION = /^(and|or|with|plus|y|e|o|con)$/i;

/** The other versions in the text, and the well-known products that it adds with no version: "… and Tomcat". */
export function otherProductDoubts(
  mentions: readonly Mention[],
  unread: readonly Word[],
  words: readonly Word[],
): Doubt[] {
  const isAdded = (word: Word): boolean => CONJUNCTION.test(words[words.indexOf(word) - 1]?.text ?? "");
  const others = [
    ...mentions.map(({ name, version }) => `${textOf(name)} ${version}`.trim()),
    ...unread.filter((word) => isAdded(word) && knownAs(nameKey(word.text))).map(({ text }) => text),
  ];
  return others.length > 0 ? [{ reason: messages.others_named({ others }), next: messages.ask_for_each() }] : [];
}
