import { allWorded, joined, type Message, worded } from "../../../core/message.ts";
import { nearest } from "../../../core/nearest.ts";
import { outcomeOf } from "../../../core/outcome.ts";
import { invalidInput, unavailable } from "../../../core/problem.ts";
import { hasAnswered } from "../../../core/source.ts";
import { NO_UPGRADE, type Upgrade } from "../../../core/upgrade.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf, parseCveId } from "../id.ts";
import { productsOf } from "../mirror/products.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { vendorKey } from "../names.ts";
import { compare } from "../record/bounds.ts";
import type { CveFacts, ShortCve } from "../schema.ts";
import { shortCve } from "../short.ts";
import { assess, type Candidate, type Judgement } from "../verdict/assess.ts";
import { conditionsOf, sourcesNeeded } from "./filters.ts";
import { messages } from "./messages.ts";
import {
  countUnmirroredKev,
  productCondition,
  type ResolvedProduct,
  resolveProduct,
  rowsOfProduct,
} from "./product.ts";
import type { CveQuery } from "./query.ts";
import type { CveList } from "./schema.ts";
import { countMatches, type Selection, selectKeys } from "./select.ts";
import { matchExpression, phrasesOf } from "./terms.ts";

const MAX_RANGES_SHOWN = 10;
const MAX_NAMES_SHOWN = 6;

/** Searches the mirror alone. `query.limit` is taken as it is, so a caller inside the product may ask for everything. */
export function searchMirror(view: MirrorView, query: CveQuery): CveList {
  const { db, sources } = view;
  const selection = selectionOf(query);
  const lacking = (["nvd", ...sourcesNeeded(query)] as const).find((name) => !hasAnswered(sources[name]));
  if (!db || lacking) {
    throw unavailable(messages.not_loaded({ source: lacking ?? "nvd" }), { rule: "mirror_empty" });
  }
  const found =
    query.product === undefined ? byText(view, db, selection, query) : byProduct(view, db, selection, query);
  const notes = allWorded("notes", [...found.notes, ...kevNotes(db, query)]);
  return {
    outcome: null,
    understood: null,
    ...NO_UPGRADE,
    ...found,
    ...notes,
    offset: query.offset,
    sources: Object.values(sources),
  };
}

type Found = Pick<CveList, "data" | "total"> & Partial<Pick<CveList, "outcome" | keyof Upgrade>> & { notes: Message[] };

function selectionOf(query: CveQuery): Selection {
  const text = query.query?.trim() ?? "";
  const key = /^\W*cve/i.test(text) ? keyOf(parseCveId(text) ?? "") : undefined;
  const conditions = conditionsOf(query);
  if (key !== undefined)
    return { match: undefined, conditions: [...conditions, ["listing.key = ?", key]], sort: query.sort };
  return { match: text === "" ? undefined : matchExpression(phrasesOf(text)), conditions, sort: query.sort };
}

function byText(view: MirrorView, db: Sqlite, selection: Selection, query: CveQuery): Found {
  const vendor = query.vendor === undefined ? undefined : vendorKey(query.vendor);
  const data = selectKeys(db, selection, query.offset, query.limit).flatMap((key) => {
    const record = view.record(key);
    if (!record) return [];
    const { facts } = record;
    const isKevMatch = vendor !== undefined && !productsOf(facts.affected).some((name) => name.vendor === vendor);
    return { ...shortCve(facts, record), ...(isKevMatch ? worded("note", kevMatchNote(facts)) : {}) };
  });
  const total = query.offset === 0 && data.length < query.limit ? data.length : countMatches(db, selection);
  return { data, total, notes: total === 0 && vendor !== undefined ? vendorNotes(db, vendor) : [] };
}

function byProduct(view: MirrorView, db: Sqlite, base: Selection, query: CveQuery): Found {
  const product = resolveProduct(db, query.product ?? "", query.vendor);
  const version = query.version ?? product.version;
  if (query.version !== undefined && product.version !== undefined && compare(query.version, product.version) !== 0) {
    throw invalidInput(messages.two_versions({ in_cpe: product.version, asked: query.version }));
  }
  // The product's own condition takes the place of the vendor's.
  const selection = {
    ...base,
    conditions: [...selectionOf({ ...query, vendor: undefined }).conditions, productCondition(product)],
  };
  const recordsOf = (keys: number[]): ProductRecord[] =>
    keys.flatMap((key) => {
      const record = view.record(key);
      return record ? { ...record, id: record.facts.id, rows: rowsOfProduct(record.facts.affected, product) } : [];
    });
  const notes = productNotes(db, product);
  if (version === undefined) {
    return {
      data: recordsOf(selectKeys(db, selection, query.offset, query.limit)).map((record) => describe(record)),
      total: countMatches(db, selection),
      notes,
    };
  }
  const records = recordsOf(selectKeys(db, selection, 0, Number.MAX_SAFE_INTEGER));
  const assessment = assess({ product: product.label, version, editions: [] }, records);
  const { judgements, doubts, upgrade_to, upgrade_leaves } = assessment;
  const judged = records.flatMap((record) =>
    judgements.has(record.id) ? describe(record, judgements.get(record.id)) : [],
  );
  const affected = judged.filter(({ verdict }) => verdict === "affected");
  const unknown = judged.filter(({ verdict }) => verdict === "unknown");
  const summary = messages.version_summary({
    product: product.label,
    version: assessment.version,
    affected: affected.length,
    unknown: unknown.length,
  });
  return {
    data: [...affected, ...unknown].slice(query.offset, query.offset + query.limit),
    total: judged.length,
    outcome: outcomeOf({ isAffected: affected.length > 0, doubts, sources: [view.sources.nvd] }),
    upgrade_to,
    upgrade_leaves,
    notes: [summary, ...assessment.notes, ...notes],
  };
}

function productNotes(db: Sqlite, product: ResolvedProduct): Message[] {
  const { label, aliases, leftOut } = product;
  const shown = leftOut.slice(0, MAX_NAMES_SHOWN);
  const unmirrored = countUnmirroredKev(db, product);
  return [
    aliases.length > 0 && messages.same_product({ products: aliases }),
    leftOut.length > 0 &&
      messages.products_left_out({ product: label, products: shown, more: leftOut.length - shown.length }),
    unmirrored > 0 && messages.product_kev_not_searched({ count: unmirrored }),
  ].filter((note) => note !== false);
}

type ProductRecord = NonNullable<ReturnType<MirrorView["record"]>> & Candidate;

function describe(record: ProductRecord, judgement?: Judgement): ShortCve {
  const { facts, rows } = record;
  const shown = judgement?.affected ?? rows;
  const more = shown.length - MAX_RANGES_SHOWN;
  const notes = [
    rows.length === 0 && kevMatchNote(facts),
    judgement?.note,
    more > 0 && messages.more_ranges({ count: more }),
  ].filter((note) => !!note);
  return {
    ...shortCve(facts, record),
    ...(judgement && { verdict: judgement.verdict }),
    affected: shown.slice(0, MAX_RANGES_SHOWN),
    ...(notes.length > 0 && worded("note", joined(...notes))),
  };
}

function kevMatchNote({ affected }: CveFacts): Message {
  return messages.matched_by_kev({ has_other_products: affected.length > 0 });
}

function vendorNotes(db: Sqlite, vendor: string): Message[] {
  const vendors = db.all<{ vendor: string }>("SELECT DISTINCT vendor FROM product_name").map((row) => row.vendor);
  if (vendors.includes(vendor)) return [];
  return [messages.unknown_vendor({ similar: nearest(vendor, vendors) })];
}

function kevNotes(db: Sqlite, query: CveQuery): Message[] {
  if (!sourcesNeeded(query).includes("kev")) return [];
  const absent =
    db.get<{ count: number }>("SELECT count(*) AS count FROM kev WHERE key NOT IN (SELECT key FROM record)")?.count ??
    0;
  return absent > 0 ? [messages.kev_not_searched({ count: absent })] : [];
}
