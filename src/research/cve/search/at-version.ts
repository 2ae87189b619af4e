import { type Doubt, outcomeOf } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { labelIn, recordsOf } from "../product/records.ts";
import type { Product } from "../product/relatives.ts";
import { keysOf } from "../question/ids.ts";
import type { ShortCve } from "../schema.ts";
import { assess } from "../verdict/assess.ts";
import { keyIn } from "./filters.ts";
import type { Found } from "./found.ts";
import { messages } from "./messages.ts";
import { productCve } from "./product-cve.ts";
import { EVERY, type Selection, selectKeys } from "./select.ts";
import { suspectsOf } from "./suspects.ts";

/** Which records to show. It has no say in the outcome, so that a filter cannot make an all-clear. */
export interface Listing {
  selection: Selection;
  offset: number;
  limit: number;
  /** The CVEs that the question names, by id or by nickname. They come first. */
  askedIds: readonly string[];
  /** Records that match it come first too. */
  firstMatch?: string;
}

interface VersionQuestion {
  product: Product;
  /** Of the records that name the product. */
  keys: readonly number[];
  version: string;
  editions: readonly string[];
  doubts: readonly Doubt[];
}

export function atVersion(view: MirrorView, db: Sqlite, question: VersionQuestion, listing: Listing): Found {
  const { product, keys, editions } = question;
  const records = recordsOf(view, keys, product.names, product.ofEdition);
  const installed = { product: labelIn(records, product), version: question.version, editions };
  const { version, judgements, doubts, notes, upgrade_to, upgrade_leaves } = assess(installed, records);
  const suspects = suspectsOf(view, db, product, records, { ...installed, version });
  const listed = new Map(suspects.listed);
  for (const record of records) {
    const judgement = judgements.get(record.id);
    if (judgement) listed.set(record.key, productCve(record, judgement));
  }

  const shown = inOrder(db, listed, listing);
  const affected = [...listed.values()].filter(isAffected).length;
  const understood = { product: installed.product, version };
  const hidden = listed.size - shown.length;
  const cleared = records.flatMap(({ id }) => (listing.askedIds.includes(id) && !judgements.has(id) ? id : []));
  return {
    data: shown.slice(listing.offset, listing.offset + listing.limit),
    total: shown.length,
    understood,
    outcome: outcomeOf({
      isAffected: affected > 0,
      doubts: [...question.doubts, ...doubts, ...suspects.doubts],
      sources: [view.sources.nvd],
    }),
    upgrade_to,
    upgrade_leaves,
    notes: [
      messages.version_summary({ ...understood, affected, unknown: listed.size - affected }),
      ...(cleared.length > 0 ? [messages.asked_not_held({ ids: cleared, version })] : []),
      ...(hidden > 0 ? [messages.filtered_out({ count: hidden })] : []),
      ...notes,
    ],
  };
}

const isAffected = ({ verdict }: ShortCve): boolean => verdict === "affected";

/** Those that pass the filters, with the unknown ones last. */
function inOrder(db: Sqlite, listed: ReadonlyMap<number, ShortCve>, listing: Listing): ShortCve[] {
  const { selection, askedIds, firstMatch } = listing;
  const conditions = [...selection.conditions, keyIn([...listed.keys()])];
  const passing = selectKeys(db, { ...selection, conditions }, 0, EVERY);
  const asked = keysOf(askedIds).filter((key) => passing.includes(key));
  const matching = firstMatch ? selectKeys(db, { ...selection, conditions, match: firstMatch }, 0, EVERY) : [];
  const cves = [...new Set([...asked, ...matching, ...passing])].flatMap((key) => listed.get(key) ?? []);
  return [...cves.filter(isAffected), ...cves.filter((cve) => !isAffected(cve))];
}
