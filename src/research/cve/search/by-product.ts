import { joined, type Message } from "../../../core/message.ts";
import { type Doubt, unknown } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keysInKev, keysWithRanges, labelIn, recordsOf } from "../product/records.ts";
import { type Product, withRelatives } from "../product/relatives.ts";
import { labelsOf } from "../product/suggest.ts";
import { keysOf } from "../question/ids.ts";
import type { ProductQuestion } from "../question/product-question.ts";
import type { SearchView } from "./as-package.ts";
import { atVersion, type Listing } from "./at-version.ts";
import { keyIn } from "./filters.ts";
import type { Found } from "./found.ts";
import { messages } from "./messages.ts";
import { productCve } from "./product-cve.ts";
import { countMatches, selectKeys } from "./select.ts";

const MAX_NAMES_SHOWN = 6;

/** The records of a product: all of them, or those that affect the version that was named. */
export function byProduct(
  view: SearchView,
  db: Sqlite,
  question: Pick<ProductQuestion, "product" | "doubts" | "notes">,
  listing: Listing,
): Found {
  const product = withRelatives(db, question.product);
  const keys = [...new Set([...keysWithRanges(db, product.names), ...keysInKev(view, db, product.names)])];
  const doubts: Doubt[] = [
    ...(keys.length > 0
      ? []
      : [{ reason: messages.no_records({ product: product.label }), next: messages.try_words() }]),
    ...(view.unfinished ? [{ reason: view.unfinished, next: messages.ask_after_sync() }] : []),
    ...question.doubts,
    ...foreignIdDoubts(listing.askedIds, keys, product),
  ];
  const { version, editions } = question.product;
  const found =
    version === undefined
      ? allVersions(view, db, product, keys, listing)
      : atVersion(view, db, { product, keys, version, editions, doubts }, listing);
  // A doubt is worth knowing whatever the outcome, and an unknown one words it already.
  const cautions = doubts
    .filter(({ reason }) => !found.outcome?.reason?.includes(reason.text))
    .map(({ reason, next }) => joined(reason, next));
  return { ...found, notes: [...found.notes, ...question.notes, ...cautions, ...nameNotes(product)] };
}

/** "Is Acme Desk 4.2 affected by Log4Shell?" is not answered by Desk's own records: it may have Log4j inside. */
function foreignIdDoubts(ids: readonly string[], keys: readonly number[], { label }: Product): Doubt[] {
  if (ids.length === 0 || keysOf(ids).some((key) => keys.includes(key))) return [];
  return [{ reason: messages.asked_elsewhere({ ids: [...ids], product: label }), next: messages.check_components() }];
}

function allVersions(view: SearchView, db: Sqlite, product: Product, keys: readonly number[], listing: Listing): Found {
  const selection = { ...listing.selection, conditions: [...listing.selection.conditions, keyIn(keys)] };
  const records = recordsOf(view, selectKeys(db, selection, listing.offset, listing.limit), product.names);
  const total = countMatches(db, selection);
  const label = labelIn(records, product);
  const whyNone =
    keys.length > 0
      ? { reason: messages.none_passes({ product: label, count: keys.length }), next: messages.drop_filters() }
      : { reason: messages.no_records({ product: label }), next: messages.try_words() };
  return {
    data: records.map((record) => productCve(record)),
    total,
    understood: { product: label, version: null },
    outcome: total === 0 ? unknown(whyNone) : null,
    notes: [],
  };
}

function nameNotes({ label, aliases, similar }: Product): Message[] {
  return [
    aliases.length > 0 && messages.same_product(labelsOf(aliases, MAX_NAMES_SHOWN)),
    similar.length > 0 && messages.products_left_out({ product: label, ...labelsOf(similar, MAX_NAMES_SHOWN) }),
  ].filter((note) => note !== false);
}
