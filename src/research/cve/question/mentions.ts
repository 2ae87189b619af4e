import type { Sqlite } from "../../../store/sqlite.ts";
import { type FoundProduct, findProduct, guessProduct } from "../product/find.ts";
import { keysWithPart, keysWithRanges } from "../product/records.ts";
import { isEverydayWord } from "./everyday-word.ts";
import { versionsIn, type WrittenVersion } from "./versions.ts";
import {
  isAddOn,
  isAskingWord,
  isPlatform,
  isStandard,
  isTelling,
  standsBetween,
  subjectOf,
  textOf,
  type Word,
  wordsIn,
} from "./words.ts";

/** A version in a text, with the product that it is a version of, if the mirror knows one. */
export interface Mention extends WrittenVersion {
  found: FoundProduct | undefined;
  /** The product's name, or else the words where a name would be. */
  name: Word[];
}

const MAX_NAME_WORDS = 7;
const MAX_WORDS_BETWEEN = 4;

/** In the order of the text. A number that is part of a name, as in "7-Zip 24.08", is no mention of its own. */
export function mentionsIn(db: Sqlite | undefined, text: string, vendor: string | undefined): Mention[] {
  const versions = versionsIn(text);
  if (versions.length === 0) return [];
  const words = wordsIn(text);
  const isAboutAddOn = words.some(isAddOn);

  const lookUp = (name: readonly Word[], find: typeof findProduct): FoundProduct | undefined => {
    if (!db || !name.some(isTelling) || name.every(isStandard) || endsLongerName(name, words, text)) return undefined;
    const found = find(db, textOf(name), vendor);
    if (!found) return undefined;
    // "Coyote JSP engine 1.1" is not a product called Engine.
    const previous = words[words.indexOf(name[0] as Word) - 1];
    if (previous && isTelling(previous) && (found.foundBy === "guess" || isEverydayWord(db, found))) return undefined;
    // "The Git plugin 4.2" is not Git, and "a plugin for WordPress 1.2" is not WordPress.
    return isAboutAddOn && found.foundBy === "fame" ? undefined : found;
  };

  const mentions = versions.map((version, at): Mention => {
    const from = versions.slice(0, at).findLast(({ isDotted }) => isDotted)?.end ?? 0;
    const before = words.filter(({ start, end }) => start >= from && end <= version.start);
    const after = at === 0 && !versions[1]?.isDotted ? words.filter(({ start }) => start >= version.end) : [];
    const isVersionFirst = !before.some(isTelling) || /^(of|de|del)$/i.test(after[0]?.text ?? "");
    const names = [...namesBefore(before), ...(isVersionFirst ? namesAfter(after) : [])];
    for (const find of version.isDotted ? [findProduct, guessProduct] : [findProduct]) {
      for (const name of names) {
        const found = lookUp(name, find);
        if (found) return { ...version, ...((db && wholeBefore(db, found, name, before)) || { found, name }) };
      }
    }
    return { ...version, found: undefined, name: unknownName(before) };
  });
  return mentions.filter((mention) => !mentions.some((other) => takesIn(other, mention)));
}

/** In "GNU Inetutils telnetd 2.5" the version is that of Inetutils, whose records speak of "telnetd in" it. */
function wholeBefore(
  db: Sqlite,
  part: FoundProduct,
  name: readonly Word[],
  before: readonly Word[],
): Pick<Mention, "found" | "name"> | undefined {
  // A plug-in is named in the same way, and has versions of its own. A daemon has none.
  if (part.foundBy !== "name" || name.length > 1 || !part.name.product.endsWith("d")) return undefined;
  const lead = before.slice(0, Math.max(0, before.indexOf(name[0] as Word))).slice(-MAX_NAME_WORDS);
  for (const start of lead.keys()) {
    const found = findProduct(db, textOf(lead.slice(start)));
    const keys = found ? keysWithRanges(db, [found.name]) : [];
    if (keys.length > 0 && keysWithPart(db, part.name).some((key) => keys.includes(key)))
      return { found, name: [...lead.slice(start), ...name] };
  }
  return undefined;
}

/** The last words of "ingress-nginx", "Kali Linux" and "Git for Windows" are not what the version belongs to. */
function endsLongerName(name: readonly Word[], words: readonly Word[], text: string): boolean {
  const before = words.slice(0, words.indexOf(name[0] as Word));
  const [previous, last] = [before.at(-1), name.at(-1)];
  if (!previous || !last) return false;
  if (isTelling(previous) && text.slice(previous.end, name[0]?.start) === "-") return true;
  if (/^linux$/i.test(textOf(name)) && isTelling(previous))
    return before.length === 1 || /^\p{Lu}/u.test(previous.text);
  const at = before.findLastIndex((word) => !/^(apple|microsoft)$/i.test(word.text));
  const [owner, link] = [before[at - 1], before[at]];
  return isPlatform(last) && /^(for|para)$/i.test(link?.text ?? "") && !!owner && isTelling(owner);
}

/** The longest first, each ending where only words such as "server version" are left before the version. */
function namesBefore(before: readonly Word[]): Word[][] {
  const between = before.length - 1 - before.findLastIndex((word) => !standsBetween(word));
  const firstEnd = before.length - Math.min(between, MAX_WORDS_BETWEEN);
  const names: Word[][] = [];
  // Only the first of those words may be a name itself: "Acme httpd 1.2" is not Apache's.
  for (
    let start = Math.max(0, firstEnd - MAX_NAME_WORDS);
    start < Math.max(firstEnd, 1) || isAfterQuestion(before, start);
    start++
  ) {
    for (let end = before.length; end >= firstEnd && end > start; end--) names.push(before.slice(start, end));
  }
  return names;
}

function isAfterQuestion(words: readonly Word[], at: number): boolean {
  return at < words.length && words.slice(0, at).every(isAskingWord);
}

/** "Version 9.0.30 of Apache Tomcat". The name has to run up to the next word of the question itself. */
function namesAfter(after: readonly Word[]): Word[][] {
  const rest = subjectOf(after).slice(0, MAX_NAME_WORDS);
  const endsName = (next: Word | undefined): boolean => !next || !isTelling(next);
  return rest.flatMap((_, at) => (endsName(rest[at + 1]) ? [rest.slice(0, at + 1)] : [])).reverse();
}

function unknownName(before: readonly Word[]): Word[] {
  const upToName = before.slice(0, before.findLastIndex(isTelling) + 1);
  return upToName.slice(upToName.findLastIndex(isAskingWord) + 1).slice(-MAX_NAME_WORDS);
}

function takesIn(longer: Mention, mention: Mention): boolean {
  const [first] = longer.name;
  if (!first || longer === mention || !(longer.found || (longer.isDotted && !mention.found))) return false;
  const isInside = first.start <= mention.start && mention.end <= longer.start;
  // Of "Exchange 2019 15.2.986" the later number is the version, but of "Drupal 7 404" it is not.
  return isInside && (longer.isDotted || mention.end <= (longer.name.at(-1)?.end ?? 0));
}
