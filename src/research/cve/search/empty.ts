import type { Message } from "../../../core/message.ts";
import { nearest } from "../../../core/nearest.ts";
import type { Doubt } from "../../../core/outcome.ts";
import { excerpt } from "../../../core/text.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { isVendor } from "../product/held-names.ts";
import { vendorSpellings } from "../product/spellings.ts";
import { labelsOf, similarProducts } from "../product/suggest.ts";
import type { Unrecognised } from "../question/product-question.ts";
import { packageAdvice, type SearchView } from "./as-package.ts";
import { filtersOf } from "./filters.ts";
import { messages } from "./messages.ts";
import type { CveQuery } from "./query.ts";
import { countMatches, type Selection } from "./select.ts";
import { matchExpression, phrasesOf } from "./terms.ts";

/** Why a search for words found nothing, and what to try. */
export function whyEmpty(db: Sqlite, selection: Selection, query: CveQuery): Doubt {
  const phrases = selection.match === undefined ? [] : phrasesOf(query.query ?? "");
  const words = phrases.map(written);
  const reason = messages.nothing_matches({ words, filters: filtersOf(query) });
  return { reason, next: nextStep(db, selection, phrases, query) };
}

export function whyUnrecognised(view: SearchView, { name, version }: Unrecognised): Doubt {
  const similar = labelsOf(view.db ? similarProducts(view.db, name) : []);
  return {
    reason: messages.not_recognised({ name: excerpt(name, 80), version: excerpt(version, 40) }),
    next:
      packageAdvice(view, name, version) ??
      (similar.products.length > 0 ? messages.pick_product(similar) : messages.try_other_name()),
  };
}

function nextStep(db: Sqlite, selection: Selection, phrases: string[][], { vendor }: CveQuery): Message {
  if (vendor !== undefined && !isVendor(db, vendorSpellings(vendor))) return vendorAdvice(db, vendor);
  const count = (match: string | undefined): number => countMatches(db, { ...selection, match, conditions: [] });
  const unfiltered = selection.conditions.length > 0 ? count(selection.match) : 0;
  if (unfiltered > 0) return messages.filters_too_narrow({ count: unfiltered });
  const absent = phrases.filter((phrase) => count(matchExpression([phrase])) === 0).map(written);
  if (absent.length === 0) return messages.fewer_words();
  const name = absent.find((word) => /^\D/.test(word));
  const { products: similar } = labelsOf(name ? similarProducts(db, name) : [], 3);
  return messages.words_occur_nowhere({ words: absent, similar });
}

export function vendorAdvice(db: Sqlite, typed: string): Message {
  const [key = ""] = vendorSpellings(typed);
  const vendors = db.all<{ vendor: string }>("SELECT DISTINCT vendor FROM product_name").map((row) => row.vendor);
  const longer = key.length < 3 ? [] : vendors.filter((vendor) => vendor.startsWith(key)).slice(0, 3);
  return messages.unknown_vendor({ similar: [...new Set([...nearest(key, vendors), ...longer])] });
}

/** A phrase is kept as its words, and those of a version had dots between them. */
function written(phrase: readonly string[]): string {
  return phrase.join(" ").replace(/(?<=\d) (?=\d)/g, ".");
}
