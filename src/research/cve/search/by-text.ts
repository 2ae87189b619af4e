import { joined, type Message } from "../../../core/message.ts";
import { unknown } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import { nameKey } from "../names.ts";
import type { Nickname } from "../nicknames/nickname.ts";
import { type FoundProduct, findProduct } from "../product/find.ts";
import { namesOfVendors } from "../product/held-names.ts";
import { knownAs, knownUnder } from "../product/known-products.ts";
import { vendorSpellings } from "../product/spellings.ts";
import { idsIn, keysOf } from "../question/ids.ts";
import type { ProductQuestion } from "../question/product-question.ts";
import { type Reading, readText } from "../question/reading.ts";
import { isAskingWord, isQualifying, subjectOf, textOf, type Word, wordsIn } from "../question/words.ts";
import type { SearchView } from "./as-package.ts";
import { byProduct } from "./by-product.ts";
import { byKeys, byWords } from "./by-words.ts";
import { whyEmpty, whyUnrecognised } from "./empty.ts";
import type { Found } from "./found.ts";
import { matchOf } from "./match.ts";
import { messages } from "./messages.ts";
import type { CveQuery } from "./query.ts";
import { filtersAlone } from "./select.ts";
import { fitsWordLimit, matchExpression, phrasesOf } from "./terms.ts";

const NOTHING: Found = { data: [], total: 0, notes: [] };

/** Answers what a text asks: about a product at a version, about a nickname, or else for records with its words. */
export function byText(view: SearchView, db: Sqlite, text: string, query: CveQuery): Found {
  const reading: Reading = query.literal ? {} : readText(db, text, query.vendor);
  const { nickname, product, unrecognised } = reading;
  const askedIds = [...(nickname?.ids ?? []), ...idsIn(text)];
  const isAskedOfFlaw = nickname && product?.product.version?.includes(".");
  if (product && (product.isCertain || isAskedOfFlaw)) return byQuestion(view, db, product, askedIds, query);
  if (nickname) {
    const found = byNickname(view, db, nickname, text, query);
    return unrecognised ? { ...found, outcome: unknown(whyUnrecognised(view, unrecognised)) } : found;
  }

  const subject = query.literal || /["“]/.test(text) ? "" : textOf(subjectOf(wordsIn(text)));
  // Too many words are an error, unless the text can be read in another way.
  const isSearched = fitsWordLimit(text) || !(product || unrecognised);
  const selection = { ...filtersAlone(query), match: isSearched ? matchOf(db, text, subject) : undefined };
  const found = isSearched ? byWords(view, db, selection, query) : NOTHING;
  if (product) {
    if (found.total === 0) return byQuestion(view, db, product, askedIds, query);
    const { name, version = null } = product.product;
    return { ...found, notes: [messages.could_be_product({ product: name.label, version })] };
  }
  if (unrecognised) return { ...found, outcome: unknown(whyUnrecognised(view, unrecognised)) };
  if (found.total > 0) return { ...found, notes: productHint(db, subject, query) };
  const retried = subject === "" ? undefined : rephrased(view, db, text, query);
  return retried ?? { ...found, outcome: unknown(whyEmpty(db, selection, query)) };
}

/** No record holds the words of "¿qué fallos tiene FortiGate?" or "latest Chrome bugs", but each has an answer. */
function rephrased(view: SearchView, db: Sqlite, text: string, asked: CveQuery): Found | undefined {
  const all = wordsIn(text);
  const words = all.filter((word) => !/^ransomware$/i.test(word.text));
  if (words.length === all.length) return bySubject(view, db, words, asked);
  const found = bySubject(view, db, words, { ...asked, ransomware: true });
  return found && { ...found, notes: [messages.read_as_filters({ filters: ["ransomware=true"] }), ...found.notes] };
}

function bySubject(view: SearchView, db: Sqlite, words: readonly Word[], query: CveQuery): Found | undefined {
  const subject = textOf(subjectOf(words.filter((word) => !isQualifying(word))));
  const found = findProduct(db, subject, query.vendor);
  const otherWords = textOf(words.filter(isQualifying));
  if (query.vendor === undefined && meansVendor(db, subject, found)) {
    const ofVendor = { ...query, vendor: subject };
    const listed = byWords(view, db, filtersAlone(ofVendor), ofVendor);
    const setAside = otherWords === "" ? [] : [messages.words_set_aside({ words: otherWords })];
    if (listed.total > 0) return { ...listed, notes: [messages.read_as_vendor({ vendor: subject }), ...setAside] };
  }
  if (found) {
    const product = { ...found, version: undefined, editions: [] };
    return byQuestion(view, db, { product, otherWords, doubts: [], notes: [] }, [], query);
  }
  const kept = words.filter((word) => !isAskingWord(word) && !isQualifying(word));
  if (kept.length === 0 || kept.length === words.length) return undefined;
  const fewer = byWords(view, db, { ...filtersAlone(query), match: matchOf(db, textOf(kept), subject) }, query);
  return fewer.total > 0 ? { ...fewer, notes: [messages.searched_fewer_words({ words: textOf(kept) })] } : undefined;
}

/** A few stray records are filed under `fortinet:fortinet`, while Jenkins is a product before it is a vendor. */
function meansVendor(db: Sqlite, subject: string, found: FoundProduct | undefined): boolean {
  const products = subject === "" ? [] : namesOfVendors(db, vendorSpellings(subject));
  if (!found || products.length === 0) return products.length > 0;
  const { vendor, product } = found.name;
  if (knownUnder(vendor, product))
    return products.length > 1 && product !== nameKey(subject) && vendor === nameKey(subject);
  return products[0]?.product !== product;
}

/** The words of a well-known product's name find only some of its records. */
function productHint(db: Sqlite, subject: string, query: CveQuery): Message[] {
  const found = knownAs(nameKey(subject)) ? findProduct(db, subject, query.vendor) : undefined;
  return found ? [messages.could_be_product({ product: found.name.label, version: null })] : [];
}

function byQuestion(
  view: SearchView,
  db: Sqlite,
  question: Omit<ProductQuestion, "isCertain">,
  askedIds: readonly string[],
  query: CveQuery,
): Found {
  const { otherWords } = question;
  const hasWords = otherWords !== "" && askedIds.length === 0;
  const firstMatch = hasWords && fitsWordLimit(otherWords) ? matchExpression(phrasesOf(otherWords)) : undefined;
  const notes = [...question.notes, ...(hasWords ? [messages.words_set_aside({ words: otherWords })] : [])];
  const selection = filtersAlone({ ...query, vendor: undefined });
  return byProduct(view, db, { ...question, notes }, { ...query, selection, askedIds, firstMatch });
}

/** Its CVEs come first. The records that hold the words follow, because "Ghost" is also a product and a word. */
function byNickname(view: SearchView, db: Sqlite, { name, ids }: Nickname, text: string, query: CveQuery): Found {
  const match = fitsWordLimit(text) ? matchExpression(phrasesOf(text)) : undefined;
  const found = byKeys(view, db, keysOf(ids), { ...filtersAlone(query), match }, query);
  const absent = ids.filter((id) => !view.record(keyOf(id)));
  const meaning = messages.nickname_means({ name, ids });
  const next = absent.length > 0 ? messages.look_up_ids({ ids: absent }) : messages.drop_filters();
  return {
    ...found,
    understood: { nickname: name },
    outcome: found.total === 0 ? unknown({ reason: joined(meaning, messages.none_listed()), next }) : null,
    notes: found.total === 0 ? [] : [meaning, ...(absent.length > 0 ? [next] : [])],
  };
}
