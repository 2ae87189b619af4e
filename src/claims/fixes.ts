/** Finds the versions that one sentence calls fixed, or advises moving to, in English or Spanish. */
import { anyOf, either, endsWith, holds, startsWith } from "./pattern.ts";
import { textAfter, textBefore } from "./plain.ts";
import type { Statement } from "./statement.ts";

/** With a dot, so that no year or count is taken for one. An epoch and a distribution's suffix are part of it. */
const VERSION = /(?<![\w.+~/-])v?((?:\d+:)?\d+\.[a-z0-9]+(?:[.+~_-][a-z0-9]+)*)(?![\w%]| %)/g;

const FIXED = anyOf(
  "fix(?:ed|es)?, patch(?:ed|es)?, resolved, addressed, corrected, remediated",
  "corregid[oa]s?, corrig(?:e|io|ieron), correccion, solucion\\w*, parche\\w*",
  "resuelt[oa], resuelve, resolvio, arreglad[oa]",
);
const MOVE = anyOf(
  "upgrad\\w+, updat\\w+, bump\\w*, mov(?:e|ing)",
  "actuali[zc]\\w+, migr\\w+, sub[ae], subir, pas[ae]r?",
);
const IN = anyOf(
  "in, with, as of, since, starting (?:with|in|from), is, by (?:version|release)",
  "en, con, desde, a partir de, es",
);
const AT_LEAST = "(?:>=? ?|≥ ?)?";

const FIX_BEFORE = endsWith(
  // "fixed by the vendor in Acme Server "
  `${FIXED} ${words(5)}${IN} (?<product>${words(5)})${AT_LEAST}`,
  // "fixed versions: Acme Server "
  `${FIXED}(?: (?:in|en|versions?|releases?|available|disponible|\\(s\\)))* ?[:=—–] ?(?<named>${words(3)})${AT_LEAST}`,
  `${FIXED} (?:(?:version|release) )?${AT_LEAST}`,
);
const ADVICE_BEFORE = endsWith(
  `${MOVE} ${words(6)}(?:to|a|al):? (?<product>${words(5)})${AT_LEAST}`,
  `${anyOf("safe(?: version)?, recommended version, upgrade, version segura")}(?: is| es| ?:) ${AT_LEAST}`,
);
const FIXES_IT = anyOf(
  "fix(?:es|ed)(?! in), patches, resolves, addresses, to fix, (?:contains|includes|has|ships|carries) the (?:fix|patch)",
  "corrigen?, solucionan?, resuelven?, para corregir, (?:incluye|contiene|trae) (?:la correccion|el parche)",
);
const OR_LATER = " (?:and|or|y|o) (?:later|newer|posterior(?:es)?)";
const FIX_AFTER = startsWith(`(?:${OR_LATER})?,? (?:${either("which", "that", "que", "l[oa]", "ya")} )*${FIXES_IT}`);
/** Between two versions of one list: "2.15.0, 2.12.2 (Java 7) and 2.3.1". */
const NEXT_IN_LIST = /^(?: ?\([^()]{0,30}\))?(?:,? (?:and|or|y|o)|,| ?\/) ?(?:(?:in|en) )?$/;

/** What follows a version that is left behind, that names a branch, or whose fix failed. */
const NO_FIX_AFTER = startsWith(
  ` (?:and|or|y|o) ${anyOf("earlier, older, below, prior, anterior(?:es)?")}`,
  ` ${anyOf("branch, line, series, users")}`,
  " ?(?:→|[-=]>|: ?v?\\d+\\.)",
  ` (?:is|was|proved|es|era|fue|resulto) ${anyOf("incomplet\\w+, insuff?icient\\w*, par[tc]ial")}`,
);
/** "Patch 2.4.63 now" is an order, and names what is to be patched. */
const ORDER_TO_PATCH = /^patch (?!available|released|shipped|in |is |version|[:=—–])/;

const CLAUSE_BREAK = holds("[,;:]", anyOf("but, and, pero, y"));
const NOT_A_FIX = holds(
  anyOf("\\w+n't, not, never, incomplete\\w*, partial\\w*, insufficient", "no, sin, incomplet[oa], parcial\\w*"),
);
/** These make it a version that is affected or left behind, or no version at all. */
const NOT_A_PRODUCT = holds(
  anyOf(
    "before, prior, through, after, than, from, affect\\w*, vulnerable, cvss\\w*, epss, score\\w*, and, but",
    "antes, anterior\\w*, posterior\\w*, hasta, afecta\\w*, rama, serie, y, pero",
  ),
);

/** Up to `most` words of one clause. */
function words(most: number): string {
  return `(?:[^\\s,;:()]+ ){0,${most}}?`;
}

export function fixesIn(text: string): Statement[] {
  const statements: Statement[] = [];
  for (const { index: start, 0: written, 1: version = "" } of text.matchAll(VERSION)) {
    const end = start + written.length;
    if (/\.x\b/.test(version) || NO_FIX_AFTER.test(textAfter(text, end))) continue;
    const last = statements.at(-1);
    if (last?.kind === "fixed_version" && NEXT_IN_LIST.test(text.slice(last.end, start).replace(/ +/g, " "))) {
      // "…fixed in 2.15.0, and 2.14.1 is vulnerable" begins a new clause.
      if (!/^ (?:is|are|remains|es|sigue)\b/.test(textAfter(text, end))) {
        statements.push({ ...last, version, cueStart: start, start, end });
      }
      continue;
    }
    const cue = cueFor(text, start, end);
    if (cue) statements.push({ kind: "fixed_version", version, start, end, ...cue });
  }
  return statements;
}

function cueFor(
  text: string,
  start: number,
  end: number,
): { cueStart: number; isAdvice: boolean; product: string } | undefined {
  const before = textBefore(text, start);
  const advice = ADVICE_BEFORE.exec(before);
  const match = advice ?? FIX_BEFORE.exec(before);
  const clause = before.slice(0, match?.index).split(CLAUSE_BREAK).at(-1) ?? "";
  if (!match) {
    const fixes = FIX_AFTER.test(textAfter(text, end)) && !NOT_A_FIX.test(clause);
    return fixes ? { cueStart: start, isAdvice: false, product: clause } : undefined;
  }
  const product = match.groups?.product ?? match.groups?.named ?? "";
  const nearby = clause.split(" ").slice(-4).join(" ") + match[0];
  if (NOT_A_FIX.test(nearby) || NOT_A_PRODUCT.test(product)) return undefined;
  if (clause.trim() === "" && ORDER_TO_PATCH.test(match[0])) return undefined;
  const [firstWord = ""] = match[0].split(/[ :]/);
  return { cueStart: text.lastIndexOf(firstWord, start), isAdvice: advice !== null, product };
}
