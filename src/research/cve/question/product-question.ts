import type { Message } from "../../../core/message.ts";
import type { Doubt } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { nameKey } from "../names.ts";
import { editionsAmong } from "../product/editions.ts";
import { findProduct } from "../product/find.ts";
import type { NamedProduct } from "../product/resolve.ts";
import { unwrap } from "./banner.ts";
import { distributionIn } from "./distribution.ts";
import { nameDoubts, otherProductDoubts } from "./doubts.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { messages } from "./messages.ts";
import { isStandard, isTelling, textOf, type Word, wordsIn } from "./words.ts";

/** A product that a text asks about, and what about that reading could be wrong. */
export interface ProductQuestion {
  product: NamedProduct;
  /** False where the text could as well be words to search for, as "login 2015 overflow" could. */
  isCertain: boolean;
  /** What else the text says, such as "path traversal". */
  otherWords: string;
  doubts: Doubt[];
  notes: Message[];
}

/** A name and a version that are no product which the mirror knows. */
export interface Unrecognised {
  name: string;
  version: string;
}

const IPV4 = /^(?:\d{1,3}\.){3}\d{1,3}$/;
const YEAR = /^(199|20[0-3])\d$/;

/** Reads a product at a version from words, a banner or a line of a scan. */
export function readProduct(
  db: Sqlite | undefined,
  typed: string,
  vendor: string | undefined,
): ProductQuestion | Unrecognised | undefined {
  if (!/\d/.test(typed)) return undefined;
  const { text, isBanner } = unwrap(typed);
  const mentions = mentionsIn(db, text, vendor);
  const subjects = mentions.filter((mention) => isSubject(mention, text, mentions));
  const main = subjects.find(({ found }) => found);
  if (!db || !main?.found) return subjects[0] && { name: textOf(subjects[0].name), version: subjects[0].version };

  const { found, name, version } = main;
  const words = wordsIn(text);
  const isUnread = (word: Word): boolean =>
    isTelling(word) && !distributionIn(word.text) && !subjects.some((mention) => covers(mention, word));
  const unread = isBanner ? [] : words.filter(isUnread);
  const editions = editionsAmong([main.edition ?? "", ...words.map((word) => word.text)]);
  // "Windows Server 2019" is a name, and its version is a build number.
  const whole = main.isDotted ? undefined : findProduct(db, text.slice(name[0]?.start, main.end), vendor);
  const product = { ...(whole ?? found), version: whole ? undefined : version, editions };

  const others = subjects.filter((mention) => mention !== main && !isRepeat(mention, main));
  const isDate = YEAR.test(version) && found.name.vendor !== "microsoft";
  const isWellNamed = found.foundBy === "fame" || found.foundBy === "vendor";
  const distribution = distributionIn(typed);
  const isBackported = distribution !== undefined && !nameKey(product.name.label).includes(nameKey(distribution));
  return {
    product,
    isCertain: isBanner || (unread.length === 0 ? !isDate : main.isDotted && isWellNamed),
    otherWords: textOf(unread),
    doubts: [
      ...nameDoubts(db, name, product, unread, words),
      ...(main.isRange
        ? [{ reason: messages.version_is_range({ version }), next: messages.give_exact_version() }]
        : []),
      ...otherProductDoubts(others, unread, words),
    ],
    notes: isBackported ? [messages.backports({ distribution })] : [],
  };
}

/** Whether a mention is something that is asked about, and not a protocol, a stray number or the system beneath. */
function isSubject(mention: Mention, text: string, all: readonly Mention[]): boolean {
  const last = mention.name.at(-1);
  if (last && !mention.found && isStandard(last)) return false;
  const isAfterProduct = all.some((other) => other.found && other.start < mention.start);
  if (!isAfterProduct) return !!last && (mention.found !== undefined || mention.isDotted);
  if (distributionIn(textOf(mention.name)) !== undefined) return false;
  if (mention.found) return mention.isDotted || mention.found.foundBy !== "name";
  const isInBrackets = /\([^)]*$/.test(text.slice(0, mention.start));
  // With no name, it is a second version of the same product: "nginx 1.18.0 or 1.28.2".
  return mention.isDotted && !isInBrackets && (!!last || !IPV4.test(mention.version));
}

function covers({ name, start, end }: Mention, word: Word): boolean {
  return word.end > Math.min(name[0]?.start ?? start, start) && word.start < Math.max(name.at(-1)?.end ?? end, end);
}

/** "curl 8.5.0 libcurl/8.5.0". */
function isRepeat(mention: Mention, main: Mention): boolean {
  return (
    mention.version === main.version &&
    (mention.name.length === 0 || mention.found?.name.label === main.found?.name.label)
  );
}
