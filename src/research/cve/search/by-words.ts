import { worded } from "../../../core/message.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { productsOf } from "../mirror/products.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { vendorSpellings } from "../product/spellings.ts";
import type { ShortCve } from "../schema.ts";
import { shortCve } from "../short.ts";
import { keyIn, keyNotIn } from "./filters.ts";
import type { Found } from "./found.ts";
import { kevMatchNote } from "./product-cve.ts";
import type { CveQuery } from "./query.ts";
import { countMatches, EVERY, type Selection, selectKeys } from "./select.ts";

/** The records that a selection gives. */
export function byWords(view: MirrorView, db: Sqlite, selection: Selection, query: CveQuery): Found {
  const data = described(view, selectKeys(db, selection, query.offset, query.limit), query.vendor);
  const total = query.offset === 0 && data.length < query.limit ? data.length : countMatches(db, selection);
  return { data, total, notes: [] };
}

/** The records of some ids that pass the filters, in the order given, and after them any that match the words. */
export function byKeys(view: MirrorView, db: Sqlite, keys: number[], selection: Selection, query: CveQuery): Found {
  const { offset, limit } = query;
  const { conditions } = selection;
  const passing = selectKeys(
    db,
    { ...selection, match: undefined, conditions: [...conditions, keyIn(keys)] },
    0,
    EVERY,
  );
  const ordered = query.sort === undefined ? keys.filter((key) => passing.includes(key)) : passing;
  const data = described(view, ordered.slice(offset, offset + limit), query.vendor);
  if (selection.match === undefined) return { data, total: ordered.length, notes: [] };
  const others = { ...selection, conditions: [...conditions, keyNotIn(keys)] };
  const rest = selectKeys(db, others, Math.max(0, offset - ordered.length), limit - data.length);
  return {
    data: [...data, ...described(view, rest, query.vendor)],
    total: ordered.length + countMatches(db, others),
    notes: [],
  };
}

function described(view: MirrorView, keys: readonly number[], vendor: string | undefined): ShortCve[] {
  const vendors = vendor === undefined ? undefined : vendorSpellings(vendor);
  return keys.flatMap((key) => {
    const record = view.record(key);
    if (!record) return [];
    const { affected } = record.facts;
    const isKevMatch =
      record.isKevOnly || (vendors && !productsOf(affected).some((name) => vendors.includes(name.vendor)));
    return { ...shortCve(record.facts, record), ...(isKevMatch && worded("note", kevMatchNote(record))) };
  });
}
