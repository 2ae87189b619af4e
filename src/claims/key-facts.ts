import type { KeyFacts } from "./claim.ts";
import { nameOf, nicknameOf } from "./evidence/dossier.ts";
import type { Flaw } from "./evidence/flaw.ts";
import { areOneProduct } from "./evidence/product.ts";

const MAX_FLAWS = 5;
const MAX_PRODUCTS = 3;
const MAX_FIXES = 6;

export function keyFactsOf(flaws: readonly Flaw[]): KeyFacts[] {
  return flaws
    .filter(({ ids, kev, scores }) => ids[0]?.startsWith("cve-") && (kev !== undefined || scores !== undefined))
    .slice(0, MAX_FLAWS)
    .map((flaw) => ({
      id: nameOf(flaw),
      nickname: nicknameOf(flaw) ?? null,
      cvss: flaw.scores?.[0] ?? null,
      epss: flaw.epss ?? null,
      kev: flaw.kev
        ? { date_added: flaw.kev.date_added, due_date: flaw.kev.due_date, ransomware: flaw.kev.ransomware }
        : null,
      kev_checked: flaw.kev !== undefined,
      kev_as_of: flaw.kev === null ? flaw.kevAsOf : undefined,
      fixes: fixesOf(flaw),
      evidence_id: flaw.evidenceId,
    }));
}

/** NVD, the issuer and OSV may each name the same product. */
function fixesOf({ products }: Flaw): KeyFacts["fixes"] {
  const fixed = products.filter(({ isMain, fixes }) => isMain && fixes.length > 0);
  return fixed
    .filter((product) => fixed.find((other) => areOneProduct(other, product)) === product)
    .slice(0, MAX_PRODUCTS)
    .map(({ name, fixes, compare }) => ({
      product: name,
      versions: [...new Set(fixes)].sort((a, b) => compare(a, b) ?? 0).slice(-MAX_FIXES),
    }));
}
