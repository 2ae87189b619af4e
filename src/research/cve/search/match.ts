import type { Sqlite } from "../../../store/sqlite.ts";
import { nameKey } from "../names.ts";
import { findProduct } from "../product/find.ts";
import { isVendor, spells, wordsOf, wordsOfName } from "../product/held-names.ts";
import { knownAs } from "../product/known-products.ts";
import { vendorSpellings } from "../product/spellings.ts";
import { matchExpression, phrasesOf } from "./terms.ts";

/**
 * The expression for a text's words. Where its subject is a vendor or a product as people say it, the records that
 * spell that otherwise match too: "Palo Alto" is NVD's `paloaltonetworks`, and "FortiGate" runs `fortios`.
 */
export function matchOf(db: Sqlite, text: string, subject: string): string {
  const match = matchExpression(phrasesOf(text));
  const isCompound = subject.includes(" ");
  if (isCompound && isVendor(db, vendorSpellings(subject)))
    return `(${match}) OR names: (${vendorSpellings(subject)
      .map((vendor) => `"${vendor}"`)
      .join(" OR ")})`;
  const found = isCompound || knownAs(nameKey(subject)) ? findProduct(db, subject) : undefined;
  if (!found || wordsOf(subject).every((word) => spells(wordsOf(found.name.label), word))) return match;
  const [vendor = ""] = found.name.label.split(":");
  return `(${match}) OR names: (${matchExpression([wordsOf(vendor), wordsOfName(found.name)])})`;
}
