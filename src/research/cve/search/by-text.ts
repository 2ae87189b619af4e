import { joined, type Message } from "../../../core/message.ts";
import { unknown } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf } from "../id.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { nameKey } from "../names.ts";
import type { Nickname } from "../nicknames/nickname.ts";
import { findProduct } from "../product/find.ts";
import { knownAs } from "../product/known-products.ts";
import { keysOf } from "../question/ids.ts";
import type { ProductQuestion } from "../question/product-question.ts";
import { type Reading, readText } from "../question/reading.ts";
import { isAskingWord, subjectOf, textOf, wordsIn } from "../question/words.ts";
import { byProduct } from "./by-product.ts";
import { byKeys, byWords } from "./by-words.ts";
import { whyEmpty, whyUnrecognised } from "./empty.ts";
import { keyIn } from "./filters.ts";
import type { Found } from "./found.ts";
import { matchOf } from "./match.ts";
import { messages } from "./messages.ts";
import type { CveQuery } from "./query.ts";
import { EVERY, filtersAlone, type Selection, selectKeys } from "./select.ts";
import { fitsWordLimit, matchExpression, phrasesOf } from "./terms.ts";

/** Answers what a text asks: about a nickname, about a product at a version, or else for records with its words. */
export function byText(view: MirrorView, db: Sqlite, text: string, query: CveQuery): Found {
  const reading: Reading = query.literal ? {} : readText(db, text, query.vendor);
  const { nickname, product, unrecognised } = reading;
  const aboutProduct = (question: ProductQuestion): Found => byQuestion(view, db, question, nickname, query);
  if (product?.isCertain) return aboutProduct(product);
  if (nickname) return byNickname(view, db, nickname, text, query);
  if (!fitsWordLimit(text) && (product || unrecognised)) {
    if (product) return aboutProduct(product);
    if (unrecognised) return { data: [], total: 0, outcome: unknown(whyUnrecognised(db, unrecognised)), notes: [] };
  }

  const subject = query.literal || /["“]/.test(text) ? "" : textOf(subjectOf(wordsIn(text)));
  const selection = { ...filtersAlone(query), match: matchOf(db, text, subject) };
  const found = byWords(view, db, selection, query);
  if (product) {
    if (found.total === 0) return aboutProduct(product);
    const { name, version = null } = product.product;
    return { ...found, notes: [messages.could_be_product({ product: name.label, version })] };
  }
  if (unrecognised) return { ...found, outcome: unknown(whyUnrecognised(db, unrecognised)) };
  if (found.total > 0) return { ...found, notes: productHint(db, subject, query) };
  return (
    (subject !== "" && rephrased(view, db, text, subject, query)) || {
      ...found,
      outcome: unknown(whyEmpty(db, selection, query)),
    }
  );
}

/** No record holds the words of "¿qué fallos tiene FortiGate?", but it has an answer. */
function rephrased(view: MirrorView, db: Sqlite, text: string, subject: string, query: CveQuery): Found | undefined {
  const found = findProduct(db, subject, query.vendor);
  if (found) {
    const product = { ...found, version: undefined, editions: [] };
    const selection = filtersAlone({ ...query, vendor: undefined });
    return byProduct(view, db, { product, doubts: [], notes: [] }, { ...query, selection });
  }
  const words = wordsIn(text);
  const kept = textOf(words.filter((word) => !isAskingWord(word)));
  if (!words.some(isAskingWord)) return undefined;
  const fewer = byWords(view, db, { ...filtersAlone(query), match: matchOf(db, kept, subject) }, query);
  return fewer.total > 0 ? { ...fewer, notes: [messages.searched_fewer_words({ words: kept })] } : undefined;
}

/** The words of a well-known product's name find only some of its records. */
function productHint(db: Sqlite, subject: string, query: CveQuery): Message[] {
  const found = knownAs(nameKey(subject)) ? findProduct(db, subject, query.vendor) : undefined;
  return found ? [messages.could_be_product({ product: found.name.label, version: null })] : [];
}

function byQuestion(
  view: MirrorView,
  db: Sqlite,
  question: ProductQuestion,
  nickname: Nickname | undefined,
  query: CveQuery,
): Found {
  const { otherWords } = question;
  const selection = filtersAlone({ ...query, vendor: undefined });
  const hasWords = otherWords !== "" && fitsWordLimit(otherWords);
  const first = (keys: readonly number[]): number[] => {
    if (nickname) return keysOf(nickname.ids).filter((key) => keys.includes(key));
    const matching: Selection = {
      match: hasWords ? matchExpression(phrasesOf(otherWords)) : "",
      conditions: [keyIn(keys)],
      sort: query.sort,
    };
    return hasWords ? selectKeys(db, matching, 0, EVERY) : [];
  };
  const notes = [...question.notes, ...(otherWords === "" ? [] : [messages.words_set_aside({ words: otherWords })])];
  return byProduct(view, db, { ...question, notes }, { ...query, selection, first });
}

function byNickname(view: MirrorView, db: Sqlite, nickname: Nickname, text: string, query: CveQuery): Found {
  const { name, ids, isOrdinaryWord } = nickname;
  // "Ghost" is a flaw in glibc, and also a product and a word.
  const match = isOrdinaryWord ? matchExpression(phrasesOf(text)) : undefined;
  const found = byKeys(view, db, keysOf(nickname.ids), { ...filtersAlone(query), match }, query);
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
