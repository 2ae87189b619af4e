import { joined } from "../../../core/message.ts";
import { type Doubt, outcomeOf } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { packagesOfProduct } from "../product/packages.ts";
import { labelIn, recordsOf } from "../product/records.ts";
import type { Product } from "../product/relatives.ts";
import { keysOf } from "../question/ids.ts";
import type { ShortCve } from "../schema.ts";
import { assess } from "../verdict/assess.ts";
import { packageDoubts, type SearchView } from "./as-package.ts";
import { keyIn } from "./filters.ts";
import type { Found } from "./found.ts";
import { messages } from "./messages.ts";
import { namesNoVersions, productCve } from "./product-cve.ts";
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

export function atVersion(view: SearchView, db: Sqlite, question: VersionQuestion, listing: Listing): Found {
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
  const affecting = [...listed.values()].filter(isAffected);
  const affected = affecting.length;
  const packages = view.registries ? packagesOfProduct(view, view.registries, product.names[0], records) : [];
  const asPackage = packageDoubts(packages, version, new Set(affecting.map(({ id }) => id)));
  const leftInPackages = upgrade_to === null ? [] : packages.flatMap(({ holding }) => holding(upgrade_to));
  const understood = { product: installed.product, version };
  const hidden = listed.size - shown.length;
  const cleared = records.flatMap(({ id }) => (listing.askedIds.includes(id) && !judgements.has(id) ? id : []));
  return {
    data: shown.slice(listing.offset, listing.offset + listing.limit),
    total: shown.length,
    understood,
    outcome: outcomeOf({
      isAffected: affected > 0,
      doubts: [...question.doubts, ...asPackage, ...doubts, ...suspects.doubts],
      sources: [view.sources.nvd],
    }),
    upgrade_to,
    upgrade_leaves: [...new Set([...upgrade_leaves, ...leftInPackages])],
    notes: [
      messages.version_summary({ ...understood, affected, unknown: listed.size - affected }),
      ...(cleared.length > 0 ? [messages.asked_not_held({ ids: cleared, version })] : []),
      ...(hidden > 0 ? [messages.filtered_out({ count: hidden })] : []),
      ...(affected > 0 && affecting.every(namesNoVersions) ? [messages.only_without_versions()] : []),
      // An outcome of "affected" has no room for what else may have been missed.
      ...(affected > 0 ? asPackage.map(({ reason, next }) => joined(reason, next)) : []),
      ...notes,
    ],
  };
}

const isAffected = ({ verdict }: ShortCve): boolean => verdict === "affected";

/** Those that pass the filters. Those that name no versions come after the other affected ones, and the unknown last. */
function inOrder(db: Sqlite, listed: ReadonlyMap<number, ShortCve>, listing: Listing): ShortCve[] {
  const { selection, askedIds, firstMatch } = listing;
  const conditions = [...selection.conditions, keyIn([...listed.keys()])];
  const passing = selectKeys(db, { ...selection, conditions }, 0, EVERY);
  const asked = keysOf(askedIds).filter((key) => passing.includes(key));
  const matching = firstMatch ? selectKeys(db, { ...selection, conditions, match: firstMatch }, 0, EVERY) : [];
  const cves = [...new Set([...asked, ...matching, ...passing])].flatMap((key) => listed.get(key) ?? []);
  const isSure = (cve: ShortCve): boolean => !namesNoVersions(cve) || askedIds.includes(cve.id) || !!cve.kev;
  const rankOf = (cve: ShortCve): number => (isAffected(cve) ? Number(!isSure(cve)) : 2);
  return cves.sort((a, b) => rankOf(a) - rankOf(b));
}
