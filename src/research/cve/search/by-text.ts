import { joined, type Message } from "../../../core/message.ts";
import { unknown } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { nameKey } from "../names.ts";
import type { Nickname } from "../nicknames/nickname.ts";
import { findProduct } from "../product/find.ts";
import { knownAs } from "../product/known-products.ts";
import { idsIn, keysOf } from "../question/ids.ts";
import type { ProductQuestion } from "../question/product-question.ts";
import { type Reading, readText } from "../question/reading.ts";
import { isAskingWord, isQualifying, subjectOf, textOf, wordsIn } from "../question/words.ts";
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
export function byText(view: MirrorView, db: Sqlite, text: string, query: CveQuery): Found {
  const reading: Reading = query.literal ? {} : readText(db, text, query.vendor);
  const { nickname, product, unrecognised } = reading;
  const askedIds = [...(nickname?.ids ?? []), ...idsIn(text)];
  if (product?.isCertain) return byQuestion(view, db, product, askedIds, query);
  if (nickname) return byNickname(view, db, nickname, text, query);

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
  if (unrecognised) return { ...found, outcome: unknown(whyUnrecognised(db, unrecognised)) };
  if (found.total > 0) return { ...found, notes: productHint(db, subject, query) };
  const retried = subject === "" ? undefined : rephrased(view, db, text, query);
  return retried ?? { ...found, outcome: unknown(whyEmpty(db, selection, query)) };
}

/** No record holds the words of "¿qué fallos tiene FortiGate?" or "latest Chrome bugs", but each has an answer. */
function rephrased(view: MirrorView, db: Sqlite, text: string, query: CveQuery): Found | undefined {
  const words = wordsIn(text);
  const subject = textOf(subjectOf(words.filter((word) => !isQualifying(word))));
  const found = findProduct(db, subject, query.vendor);
  if (found) {
    const product = { ...found, version: undefined, editions: [] };
    const otherWords = textOf(words.filter(isQualifying));
    return byQuestion(view, db, { product, otherWords, doubts: [], notes: [] }, [], query);
  }
  const kept = words.filter((word) => !isAskingWord(word) && !isQualifying(word));
  if (kept.length === 0 || kept.length === words.length) return undefined;
  const fewer = byWords(view, db, { ...filtersAlone(query), match: matchOf(db, textOf(kept), subject) }, query);
  return fewer.total > 0 ? { ...fewer, notes: [messages.searched_fewer_words({ words: textOf(kept) })] } : undefined;
}

/** The words of a well-known product's name find only some of its records. */
function productHint(db: Sqlite, subject: string, query: CveQuery): Message[] {
  const found = knownAs(nameKey(subject)) ? findProduct(db, subject, query.vendor) : undefined;
  return found ? [messages.could_be_product({ product: found.name.label, version: null })] : [];
}

function byQuestion(
  view: MirrorView,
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
function byNickname(view: MirrorView, db: Sqlite, { name, ids }: Nickname, text: string, query: CveQuery): Found {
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
