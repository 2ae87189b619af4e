import { joined, type Message } from "../../../core/message.ts";
import { invalidInput, notFound } from "../../../core/problem.ts";
import type { Sqlite } from "../../../store/sqlite.ts";
import { parseCpe } from "../record/cpe.ts";
import { messages } from "../search/messages.ts";
import { editionsAmong } from "./editions.ts";
import { type FoundProduct, findProduct, isOwnVendor } from "./find.ts";
import { wordsOf } from "./held-names.ts";
import { labelsOf, similarProducts } from "./suggest.ts";

/** A product as a question names it. */
export interface NamedProduct extends FoundProduct {
  version: string | undefined;
  editions: string[];
}

interface TypedName extends Pick<NamedProduct, "version" | "editions"> {
  vendor: string | undefined;
  product: string;
}

/** Reads "name", "vendor:name" or a CPE. Undefined if the mirror has no such product, and throws if it has several. */
export function namedProduct(db: Sqlite, typed: string, typedVendor: string | undefined): NamedProduct | undefined {
  const { vendor, product, ...details } = splitName(typed, typedVendor);
  const found = findProduct(db, product, vendor);
  if (found && found.rivals.length > 0 && !isOwnVendor(found.name)) {
    const choices = labelsOf([found.name, ...found.rivals]);
    throw invalidInput(messages.ambiguous_product({ typed: product, ...choices }), "ambiguous_product");
  }
  return found && { ...found, ...details };
}

export function refuseUnknownProduct(
  db: Sqlite,
  typed: string,
  typedVendor: string | undefined,
  advice?: Message,
): never {
  if (advice) throw notFound(joined(messages.no_records({ product: typed }), advice));
  const { vendor, product } = splitName(typed, typedVendor);
  throw notFound(messages.unknown_product({ typed, ...labelsOf(similarProducts(db, product, vendor)) }));
}

function splitName(typed: string, vendor: string | undefined): TypedName {
  if (/^cpe:/i.test(typed)) {
    const cpe = parseCpe(typed.toLowerCase());
    if (!cpe) throw invalidInput(messages.cpe_incomplete());
    const isGiven = (field: string): boolean => field !== "*" && field !== "-";
    const version = isGiven(cpe.version) ? [cpe.version, cpe.update].filter(isGiven).join("-") : undefined;
    return {
      vendor: isGiven(cpe.vendor) ? cpe.vendor : vendor,
      product: cpe.product,
      version,
      editions: cpe.qualifiers,
    };
  }
  const [, first, rest] = /^([^:]+):([^:].*)$/.exec(typed) ?? [];
  return {
    ...(first && rest ? { vendor: first, product: rest } : { vendor, product: typed }),
    version: undefined,
    editions: editionsAmong(wordsOf(rest ?? typed).slice(1)),
  };
}
