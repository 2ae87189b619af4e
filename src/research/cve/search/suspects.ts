import type { Doubt } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { mayConcern } from "../product/described.ts";
import { keysDescribing, keysWithRanges, type ProductRecord, pairedNames, recordsOf } from "../product/records.ts";
import type { Product } from "../product/relatives.ts";
import type { ShortCve } from "../schema.ts";
import { assess, type Installed, type Judgement } from "../verdict/assess.ts";
import { messages } from "./messages.ts";
import { productCve } from "./product-cve.ts";

interface Suspects {
  /** By key. */
  listed: Map<number, ShortCve>;
  doubts: Doubt[];
}

/**
 * The records that are not filed under the product, and may affect this version all the same: those of a name that may
 * be the same product, and those that name it only in their description. They are listed as unknown.
 */
export function suspectsOf(
  view: MirrorView,
  db: Sqlite,
  product: Product,
  own: readonly ProductRecord[],
  installed: Installed,
): Suspects {
  const { listed, doubts }: Suspects = { listed: new Map(), doubts: [] };
  const ownKeys = new Set(own.map(({ key }) => key));
  const isNew = (key: number): boolean => !ownKeys.has(key) && !listed.has(key);

  for (const name of [...product.likely, ...pairedNames(own, product.names)]) {
    const records = recordsOf(view, keysWithRanges(db, [name]).filter(isNew), [name]);
    const { judgements } = assess(installed, records);
    const before = listed.size;
    for (const record of records) {
      const judgement = judgements.get(record.id);
      if (!judgement || !isByNumbers(judgement)) continue;
      const filed = messages.filed_under({ product: name.label });
      listed.set(record.key, productCve(record, { ...judgement, verdict: "unknown" }, filed));
    }
    if (listed.size === before) continue;
    const reason = messages.likely_same({ product: name.label, count: listed.size - before });
    doubts.push({ reason, next: messages.ask_under({ product: name.label }) });
  }

  const [main] = product.names;
  const described = recordsOf(view, keysDescribing(db, main).filter(isNew), []).filter(({ facts }) =>
    mayConcern(facts.description, main, installed.version),
  );
  for (const record of described)
    listed.set(record.key, productCve(record, { verdict: "unknown", affected: [] }, messages.only_described()));
  if (described.length > 0)
    doubts.push({ reason: messages.described({ count: described.length }), next: messages.read_descriptions() });
  return { listed, doubts };
}

/** "All versions" of what may be another product would put every version of this one in doubt, for good. */
function isByNumbers({ verdict, affected }: Judgement): boolean {
  return verdict === "affected" && affected.some(({ bounds }) => Object.keys(bounds ?? {}).length > 0);
}
