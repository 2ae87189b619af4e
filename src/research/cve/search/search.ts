import { nearest } from "../../../core/nearest.ts";
import { invalidInput, unavailable } from "../../../core/problem.ts";
import { hasAnswered } from "../../../core/source.ts";
import { counted } from "../../../core/text.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { keyOf, parseCveId } from "../id.ts";
import { productsOf } from "../mirror/products.ts";
import type { Exploitation, MirrorView } from "../mirror/reader.ts";
import { vendorKey } from "../names.ts";
import { compare } from "../record/bounds.ts";
import type { CveFacts, CveList, ShortCve } from "../schema.ts";
import { conditionsOf, sourcesNeeded } from "./filters.ts";
import {
  countUnmirroredKev,
  productCondition,
  type ResolvedProduct,
  resolveProduct,
  rowsOfProduct,
} from "./product.ts";
import type { CveQuery } from "./query.ts";
import { countMatches, type Selection, selectKeys } from "./select.ts";
import { matchExpression, phrasesOf } from "./terms.ts";
import { judge } from "./verdict.ts";

const MAX_RANGES_SHOWN = 10;
const MAX_NAMES_SHOWN = 6;

/** Searches the mirror alone. `query.limit` is taken as it is, so a caller inside the product may ask for everything. */
export function searchMirror(view: MirrorView, query: CveQuery): CveList {
  const { db, sources } = view;
  const selection = selectionOf(query);
  const lacking = (["nvd", ...sourcesNeeded(query)] as const).find((name) => !hasAnswered(sources[name]));
  if (!db || lacking) {
    const what = { nvd: "The CVE mirror is empty", epss: "EPSS is not loaded", kev: "KEV is not loaded" }[
      lacking ?? "nvd"
    ];
    throw unavailable(`${what}, so the answer is unknown. Run: vigia sync cve`, { rule: "mirror_empty" });
  }
  const found =
    query.product === undefined ? byText(view, db, selection, query) : byProduct(view, db, selection, query);
  const notes = [...found.notes, ...kevNotes(db, query)];
  return { ...found, notes, offset: query.offset, sources: Object.values(sources) };
}

export function shortCve(facts: CveFacts, { epss, kev }: Exploitation): ShortCve {
  const { id, status, description, published, cvss } = facts;
  return { id, status, description, published, cvss, epss, kev };
}

type Found = Pick<CveList, "data" | "total" | "notes">;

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
    return { ...shortCve(facts, record), ...(isKevMatch ? { note: kevMatchNote(facts) } : {}) };
  });
  const total = query.offset === 0 && data.length < query.limit ? data.length : countMatches(db, selection);
  return { data, total, notes: total === 0 && vendor !== undefined ? vendorNotes(db, vendor) : [] };
}

function byProduct(view: MirrorView, db: Sqlite, base: Selection, query: CveQuery): Found {
  const product = resolveProduct(db, query.product ?? "", query.vendor);
  const version = query.version ?? product.version;
  if (query.version !== undefined && product.version !== undefined && compare(query.version, product.version) !== 0) {
    throw invalidInput(`The CPE names version ${product.version} but ${query.version} was asked for. Give only one.`);
  }
  // The product's own condition takes the place of the vendor's.
  const selection = {
    ...base,
    conditions: [...selectionOf({ ...query, vendor: undefined }).conditions, productCondition(product)],
  };
  const describe = (key: number): ShortCve[] => describeForProduct(view, key, product, version);
  const notes = productNotes(db, product);
  if (version === undefined) {
    return {
      data: selectKeys(db, selection, query.offset, query.limit).flatMap(describe),
      total: countMatches(db, selection),
      notes,
    };
  }
  const judged = selectKeys(db, selection, 0, Number.MAX_SAFE_INTEGER).flatMap(describe);
  const affected = judged.filter(({ verdict }) => verdict === "affected");
  const unknown = judged.filter(({ verdict }) => verdict === "unknown");
  const summary =
    `${product.label} ${version}: ${affected.length} affected, and ${unknown.length} that name the product but cannot be compared. ` +
    "A distribution may have fixed a CVE without changing the version, and a CVE with no product data is not listed.";
  return {
    data: [...affected, ...unknown].slice(query.offset, query.offset + query.limit),
    total: judged.length,
    notes: [summary, ...notes],
  };
}

function productNotes(db: Sqlite, product: ResolvedProduct): string[] {
  const { label, aliases, leftOut } = product;
  const more = leftOut.length - MAX_NAMES_SHOWN;
  const unmirrored = countUnmirroredKev(db, product);
  return [
    aliases.length > 0 && `Taken to be the same product: ${aliases.join(", ")}.`,
    leftOut.length > 0 &&
      `Only ${label} was searched, not: ${leftOut.slice(0, MAX_NAMES_SHOWN).join(", ")}${more > 0 ? ` and ${more} more` : ""}.`,
    unmirrored > 0 &&
      `Not searched: ${counted(unmirrored, "KEV entry", "KEV entries")} of this product with no record in the mirror. Run: vigia sync cve`,
  ].filter((note) => note !== false);
}

function describeForProduct(
  view: MirrorView,
  key: number,
  product: ResolvedProduct,
  version: string | undefined,
): ShortCve[] {
  const record = view.record(key);
  if (!record) return [];
  const { facts } = record;
  const rows = rowsOfProduct(facts.affected, product);
  const outcome = version === undefined ? { affected: rows } : judge(rows, version);
  if (!outcome) return [];
  const more = outcome.affected.length - MAX_RANGES_SHOWN;
  const note =
    rows.length === 0 ? kevMatchNote(facts) : more > 0 ? `The record has ${counted(more, "more range")}.` : undefined;
  const affected = outcome.affected.slice(0, MAX_RANGES_SHOWN);
  return [{ ...shortCve(facts, record), ...outcome, affected, ...(note ? { note } : {}) }];
}

function kevMatchNote({ affected }: CveFacts): string {
  return `Matched by the name in its KEV entry. NVD gives no affected versions${affected.length > 0 ? " under that name" : ""}, so none is known to be safe.`;
}

function vendorNotes(db: Sqlite, vendor: string): string[] {
  const vendors = db.all<{ vendor: string }>("SELECT DISTINCT vendor FROM product_name").map((row) => row.vendor);
  if (vendors.includes(vendor)) return [];
  const similar = nearest(vendor, vendors);
  return [
    `No CVE in the mirror names that vendor.${similar.length > 0 ? ` Did you mean: ${similar.join(", ")}?` : ""}`,
  ];
}

function kevNotes(db: Sqlite, query: CveQuery): string[] {
  if (!sourcesNeeded(query).includes("kev")) return [];
  const absent =
    db.get<{ count: number }>("SELECT count(*) AS count FROM kev WHERE key NOT IN (SELECT key FROM record)")?.count ??
    0;
  return absent > 0
    ? [`Not searched: ${counted(absent, "KEV entry", "KEV entries")} with no record in the mirror. Run: vigia sync cve`]
    : [];
}
