import type { Affected } from "../schema.ts";
import type { Cpe } from "./cpe.ts";

/** The edition and platform of a product to which a row applies. */
export interface Variant {
  /** The same for rows that apply to the same thing. Empty for a row that applies to all. */
  key: string;
  /** "lts" or "enterprise"; "-" for the ordinary one; undefined for any. */
  edition: string | undefined;
  /** Its edition, target software and hardware. */
  qualifiers: readonly string[];
}

const ANY: Variant = { key: "", edition: undefined, qualifiers: [] };

export function variantOf({ source, condition = "" }: Affected, cpe: Cpe | undefined): Variant {
  if (source === "cna") {
    const [, edition] = /^for ([^;]+)/.exec(condition) ?? [];
    return condition === "" ? ANY : { key: condition, edition, qualifiers: edition ? [edition] : [] };
  }
  const edition = cpe?.edition === "*" ? undefined : cpe?.edition;
  if (condition === "" && edition === undefined) return ANY;
  return { key: edition === "-" ? `-${condition}` : condition, edition, qualifiers: cpe?.qualifiers ?? [] };
}
