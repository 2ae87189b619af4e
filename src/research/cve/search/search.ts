import { allWorded, type Message } from "../../../core/message.ts";
import { unknown } from "../../../core/outcome.ts";
import { invalidInput, unavailable } from "../../../core/problem.ts";
import { hasAnswered } from "../../../core/source.ts";
import { NO_UPGRADE } from "../../../core/upgrade.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { findNickname } from "../nicknames/nicknames.ts";
import { isVendor } from "../product/held-names.ts";
import { vendorSpellings } from "../product/spellings.ts";
import { idsAskedFor, keysOf } from "../question/ids.ts";
import { readNamedProduct } from "../question/named-product.ts";
import { compare } from "../record/bounds.ts";
import { packageAdvice, type SearchView } from "./as-package.ts";
import { byProduct } from "./by-product.ts";
import { byText } from "./by-text.ts";
import { byKeys, byWords } from "./by-words.ts";
import { vendorAdvice, whyEmpty } from "./empty.ts";
import { filtersOf, keyIn, sourcesNeeded } from "./filters.ts";
import type { Found } from "./found.ts";
import { messages } from "./messages.ts";
import type { CveQuery } from "./query.ts";
import type { CveList } from "./schema.ts";
import { filtersAlone, type Selection } from "./select.ts";
import { matchExpression, phrasesOf } from "./terms.ts";

/** Searches the mirror alone. `query.limit` is taken as it is, so a caller inside the product may ask for everything. */
export function searchMirror(view: SearchView, query: CveQuery): CveList {
  const { db, sources } = view;
  const lacking = (["nvd", ...sourcesNeeded(query)] as const).find((name) => !hasAnswered(sources[name]));
  if (!db || lacking) {
    throw unavailable(messages.not_loaded({ source: lacking ?? "nvd" }), { rule: "mirror_empty" });
  }
  const { notes, ...found } = find(view, db, query);
  return {
    outcome: null,
    understood: null,
    ...NO_UPGRADE,
    ...found,
    ...allWorded("notes", [...notes, ...vendorNotes(db, query, found)]),
    offset: query.offset,
    sources: Object.values(sources),
  };
}

function find(view: SearchView, db: Sqlite, query: CveQuery): Found {
  const text = query.query?.trim() ?? "";
  if (query.product !== undefined) return byNamedProduct(view, db, query.product, text, query);
  if (query.version !== undefined || (!query.literal && /^cpe:[/2]/i.test(text)))
    return byNamedProduct(view, db, text, "", query);
  const ids = idsAskedFor(text);
  if (ids.length > 0) return byIds(view, db, ids, query);
  if (text !== "") return byText(view, db, text, query);

  const selection = filtersAlone(query);
  const found = byWords(view, db, selection, query);
  if (found.total > 0) return found;
  // "Nothing entered KEV this week" is an answer. "Nothing of this vendor" could be taken for more than it is.
  if (query.vendor !== undefined) return { ...found, outcome: unknown(whyEmpty(db, selection, query)) };
  return { ...found, notes: [messages.nothing_matches({ words: [], filters: filtersOf(query) })] };
}

function byIds(view: SearchView, db: Sqlite, ids: string[], query: CveQuery): Found {
  const found = byKeys(view, db, keysOf(ids), filtersAlone(query), query);
  const absent = ids.filter((id) => !found.data.some((cve) => cve.id === id));
  if (found.total === ids.length) return found;
  const next = messages.look_up_ids({ ids: absent });
  return found.total > 0
    ? { ...found, notes: [next] }
    : { ...found, outcome: unknown({ reason: messages.none_listed(), next }) };
}

function byNamedProduct(view: SearchView, db: Sqlite, typed: string, text: string, query: CveQuery): Found {
  const question = readNamedProduct(db, typed, query.vendor, query.version, () =>
    packageAdvice(view, typed, query.version),
  );
  const { version: named } = question.product;
  if (query.version !== undefined && named !== undefined && compare(query.version, named) !== 0) {
    throw invalidInput(messages.two_versions({ in_cpe: named, asked: query.version }));
  }
  const product = { ...question.product, version: query.version ?? named };
  // The product's own condition takes the place of the vendor's.
  const askedIds = idsMeantBy(db, text, query);
  const selection = narrowed(filtersAlone({ ...query, vendor: undefined }), text, askedIds);
  return byProduct(view, db, { ...question, product }, { ...query, selection, askedIds });
}

function idsMeantBy(db: Sqlite, text: string, { literal }: CveQuery): string[] {
  const nickname = text === "" || literal || text.includes('"') ? undefined : findNickname(db, text);
  return nickname && !nickname.isOrdinaryWord ? nickname.ids : idsAskedFor(text);
}

/** Beside a product, the text is one more filter. */
function narrowed(selection: Selection, text: string, ids: readonly string[]): Selection {
  if (text === "") return selection;
  if (ids.length === 0) return { ...selection, match: matchExpression(phrasesOf(text)) };
  return { ...selection, conditions: [...selection.conditions, keyIn(keysOf(ids))] };
}

function vendorNotes(db: Sqlite, { vendor, product }: CveQuery, { total }: Pick<Found, "total">): Message[] {
  const isUnknown =
    total === 0 && vendor !== undefined && product === undefined && !isVendor(db, vendorSpellings(vendor));
  return isUnknown ? [vendorAdvice(db, vendor)] : [];
}
