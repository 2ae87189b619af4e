import type { Message } from "../../../core/message.ts";
import type { Doubt } from "../../../core/outcome.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { type ProductName, productsOf } from "../mirror/products.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { mayConcern, wholeIn } from "../product/described.ts";
import { distinct, wordsOfName } from "../product/held-names.ts";
import {
  keysDescribing,
  keysWithPart,
  keysWithRanges,
  type ProductRecord,
  pairedNames,
  recordsOf,
} from "../product/records.ts";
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
 * be the same product, and those that name it only in their description, perhaps as a part of their own. They are listed as unknown.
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

  function suspect(name: ProductName, keys: readonly number[], reasonFor: (count: number) => Message): void {
    const records = recordsOf(view, keys.filter(isNew), [name]);
    const { judgements } = assess(installed, records);
    const before = listed.size;
    for (const record of records) {
      const judgement = judgements.get(record.id);
      if (!judgement || !isByNumbers(judgement)) continue;
      const filed = messages.filed_under({ product: name.label });
      listed.set(record.key, productCve(record, { ...judgement, verdict: "unknown" }, filed));
    }
    if (listed.size > before)
      doubts.push({ reason: reasonFor(listed.size - before), next: messages.ask_under({ product: name.label }) });
  }

  for (const name of [...product.likely, ...pairedNames(own, product.names)])
    suspect(name, keysWithRanges(db, [name]), (count) => messages.likely_same({ product: name.label, count }));

  const [main] = product.names;
  const withPart = product.mayBePart ? recordsOf(view, keysWithPart(db, main).filter(isNew), []) : [];
  const wholes = withPart.flatMap(({ facts }) => wholeIn(facts.description, main, productsOf(facts.affected)) ?? []);
  const part = wordsOfName(main).join(" ");
  for (const whole of distinct(wholes))
    suspect(
      whole,
      withPart.map(({ key }) => key),
      (count) => messages.part_of({ part, product: whole.label, count }),
    );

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
