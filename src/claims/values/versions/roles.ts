/** What an answer says of each version: that it fixes a flaw, that one should move to it, or that it bounds a range. */
import type { Passage } from "../../text/passage.ts";
import { anyOf, either, endsWith, holds, startsWith } from "../../text/pattern.ts";
import type { Token } from "../../text/tokens.ts";

/** "up_to" leaves open whether the version itself is affected. "mention" says nothing, though a verdict may. */
export type Role = "fix" | "upgrade" | "below" | "at_most" | "up_to" | "at_least" | "mention";

const FILLER = either(
  "¶(?: ?[@:])?",
  anyOf(
    "the, an?, v, versions?, releases?, builds?, firmware, gem, package",
    "l[oa]s?, el, versiones, propia, and including, e incluyendo",
  ),
);
const leadingUp = (...cues: string[]): RegExp => endsWith(`${either(...cues)}:?(?: ?${FILLER}){0,6}`);

const BELOW = leadingUp(
  "<",
  anyOf(
    "before, prior to, (?:earlier|older|lower|less) than, below",
    "under, not including, excluding, short of, pre-?, predates?",
  ),
  anyOf("(?:anterior|previ[oa]|inferior)(?:e?s)? al?, antes del?, debajo del?, menor(?:es)? (?:que|a), sin incluir"),
);
const AT_MOST = leadingUp(
  "<=|≤",
  anyOf("through, thru, up to and including, last (?:affected|vulnerable)(?: \\w+)?(?: is)?"),
);
const UP_TO = leadingUp(anyOf("up to, until, hasta"));
const SPANNED_TO = leadingUp("§\\)? ?(?:[-–]|\\bto|\\ba)", `\\b(?:between|entre)(?: ${FILLER})* § (?:and|y)`);
const AT_LEAST = leadingUp(
  ">=|≥",
  anyOf(
    "from, since, (?:start|beginn?)(?:s|ing)? (?:with|at|in|from), introduced (?:in|with)",
    "between, desde, a partir del?, entre, introdu\\w+ en, (?:empieza|comienza) en",
  ),
);
const SPANS_FROM = startsWith(
  `(?:[-–]|to|a|hasta|through|up to|before)(?:,? but (?:not including|excluding),?)?(?: ?${FILLER})* ?§`,
);
const EXCLUDED = startsWith(
  `[(,]? ?${anyOf("exclusive, excluded, not included, sin incluir(?:l[ao])?(?! (?:la )?§), no incluid[ao], excluid[ao]")}`,
);
const INCLUDED = startsWith(
  `[(,]? ?${anyOf("inclusive, included, (?:amb[ao]s )?incluid[ao]s?, (?:and|or) (?:everything |anything |all )?(?:earlier|older|below|prior|lower|before), [yo] (?:anterior|inferior)(?:es)?")}`,
);
const ONWARD = startsWith(
  "\\+",
  anyOf("(?:and|or) (?:later|newer|above|higher|up), onwards?, [yo] (?:posterior|superior)(?:es)?, en adelante"),
);

const FIX = anyOf(
  "fix(?:e[sd]|ing)?, patch(?:e[sd])?, resolved, addressed, remediated, needed, gone, corrected, closed, mitigated, removed",
  "correg\\w+, corrig\\w+, correccion(?:es)?, parche\\w*, solucion\\w*",
  "resuelt[oa]s?, resolvio, resuelven?, arregl\\w+, cierran?",
);
const UPGRADE = anyOf(
  "upgrad\\w+, updat\\w+, bump\\w*, mov(?:e|ing), go(?:ing)?(?: straight)?(?= to)",
  "jump\\w*, pin(?:ning)?, migrat\\w+, switch\\w*, replac\\w+, install, (?:go get|add|npm i)(?= ¶)",
  "target(?! ¶), recommend\\w*, needs?, require, get(?: \\w+)?(?= to| onto)",
  "minimum, at least, safe, clean, aim, (?:take|bring)(?: \\S+){0,3}(?= to)",
  "raise, rebuild, force, override, ask for, clears, (?:lowest|smallest) (?:release|version)",
  "actuali[zc]\\w+, sub(?:e|ir|id|a|an|iria|imos)(?:l[oa])?, pas(?:a|ar|ad|e), migr\\w+, lleg(?:a|ar|ad|ue), salt(?:a|ar|ad|o), instal(?:a|ar|ad|e)",
  "minim[oa], objetivo, destino, segura, recom\\w+, necesit\\w+, fij(?:a|ar|ad), ir(?:ia)?(?= a)",
);
const AFFECTED = anyOf(
  "affect\\w*, vulnerable, impact\\w+, applies, ranges?, installed, current\\w*",
  "running, runs?, afecta\\w*, vulnerables, rangos?, instalad[oa], actual",
);
const CUE = new RegExp(`(?<fix>${FIX})|(?<upgrade>${UPGRADE}|→|->)|(?<affected>${AFFECTED})`, "g");

const CLEARS = startsWith(
  `(?:${ONWARD.source.slice(1)} )?(?:\\([^)]*\\) ?)?(?:,? ?(?:which|que) )?(?:(?:also|already|only|alone|would|will|should|release|update|ya|solo|tambien|l[oa]s?) ){0,6}` +
    anyOf(
      "fix(?:es|ed|(?= (?:it|both|all|the|them|@))), resolves?, closes?",
      "clears?, patches, address(?:es)?, covers?, removes?, takes care, gets you",
      "no known \\w+ affects, (?<=which )has no known, no le afecta ning\\w+",
      "is the (?:\\w+ ){0,2}(?:fix\\w*|patched|minimum|lowest|smallest|first|target|floor|safe)",
      "corrigen?, cierran?, solucionan?, resuelven?, arreglan?",
      "cubre, elimina, es la (?:\\w+ )?(?:minima|primera|corregida)",
    ),
);
/** "On 2.10 or later, set…" says for whom the advice is. */
const CONDITION = startsWith(
  `(?:.*[,:;] )?${anyOf("for, in, on, with, from, en, para, con, desde, a partir")}[^,:;]*$`,
);
const JUDGED = startsWith(
  `(?:is|remains|sigue|esta|es)(?: \\w+){0,2} ${anyOf("affected, vulnerable, safe from, afectad[oa]")}`,
);
const HAS_FIX = holds(FIX);
const MAX_CUE_CHARS = 30;
const HEDGED = holds(
  anyOf(
    "not, \\w+n't, never, incomplete\\w*, insufficient, partial\\w*",
    "no(?! later), insuficiente, incomplet[oa], parcial",
  ),
);
const ONLY_A_BRANCH = startsWith(anyOf("branch(?:es)?, lines?, series, train"));
const STAYS = endsWith(
  `${anyOf("your, on, with(?= versions?), from, of, for, tu, vuestr[oa], su, nuestr[oa], de, desde, para, ramas?, serie, linea, branch")}(?: ?${FILLER}){0,6}`,
);
/** All that may stand between two versions of one list. */
const GLUE = new RegExp(
  either(
    ONWARD.source,
    "\\([^()]*\\)",
    "\\b(?:for|on|para) [^,]{0,40}?(?=,| and| y| or| o)",
    anyOf("and, or, y, o, e, en, in, to"),
    "¶ [a-z]+$",
    FILLER,
    "[ ,/]",
  ),
  "g",
);

/** `lead` is the line that introduces the passage's list, which speaks for an item that has no cue of its own. */
export function rolesOf(tokens: readonly Token[], passage: Passage, lead: string): Role[] {
  const roles: Role[] = [];
  for (const [at, token] of tokens.entries()) {
    const previous = tokens[at - 1];
    const goesOn = previous && passage.between(previous.end, token.start).replace(GLUE, "") === "";
    roles.push(roleOf(token, passage, lead, goesOn ? roles.at(-1) : undefined));
  }
  return roles;
}

function roleOf(token: Token, passage: Passage, lead: string, ofPrevious: Role | undefined): Role {
  const [before, after] = [passage.before(token), passage.after(token)];
  const own = [...(before.split(/;| but | pero /).at(-1) ?? "").matchAll(CUE)].at(-1);
  const cue = own ?? (before.length < 60 && passage.ownFrom === 0 ? [...lead.matchAll(CUE)].at(-1) : undefined);
  const { fix, upgrade, affected } = cue?.groups ?? {};
  const isSeries =
    /\.[x*]$/.test(token.text) || ONLY_A_BRANCH.test(after) || /^(?:branch|rama|series?|line|linea):$/.test(before);

  if (isSeries) return "mention";
  if (EXCLUDED.test(after) || BELOW.test(before.replace(/,$/, ""))) return "below";
  if (INCLUDED.test(after) || AT_MOST.test(before)) return "at_most";
  const isMove =
    (upgrade ?? fix) !== undefined && own !== undefined && !/\bpresente?\b/.test(passage.clauseBefore(token));
  if (fix && /\b(?:until|hasta)(?: la)?$/.test(before) && HAS_FIX.test(before.slice(-MAX_CUE_CHARS))) return "fix";
  if (!isMove && (UP_TO.test(before) || SPANNED_TO.test(before))) return "up_to";
  if ((!isMove || after.startsWith("through")) && SPANS_FROM.test(after)) return "at_least";
  if (CLEARS.test(after) || /¶ (?:to|a la)$/.test(before)) return "upgrade";
  if (JUDGED.test(after)) return "mention";
  if (AT_LEAST.test(before) || ONWARD.test(after)) {
    if (
      affected ||
      /introdu/.test(before) ||
      /^,? ?(?:<|≤|up to|but|and before)/.test(after) ||
      /\b(?:until|hasta|presente?)\b/.test(`${before} ${after}`)
    )
      return "at_least";
    if (/^(?:\w+ ){1,3}(?:affected|vulnerable|afectad)/.test(after) && !HEDGED.test(after)) return "at_least";
    if (!own && ONWARD.test(after) && /\b(?:from|de la|desde(?: la)?)$/.test(before)) return "at_least";
    if (
      /(?:>=|≥)$/.test(before) ||
      (ONWARD.test(after) && ((fix ?? upgrade) || !CONDITION.test(before)) && !passage.isSupposed(token))
    )
      return fix ? "fix" : "upgrade";
    return fix ? "fix" : "mention";
  }
  if (/^(?:→|->)/.test(after)) return "mention";
  if (
    ofPrevious &&
    ofPrevious !== "mention" &&
    ofPrevious !== "at_least" &&
    !/^(?:is|are|es|esta|remains|sigue)\b/.test(after)
  )
    return ofPrevious;
  const sinceCue = own ? before.slice(before.lastIndexOf(own[0])) : "";
  const isHedged =
    HEDGED.test(passage.clauseBefore(token)) ||
    /^(?:\w+ ){0,2}(?:incomplet|insuf|parcial|partial)/.test(after) ||
    /^(?:\w+n't|(?:is|does|will|would) not|no)\b/.test(after);
  const isLabel = /^(?:[:(]|\) ?:)/.test(after) && !own;
  const isApart = /, (?:so|and|y|asi)\b|[,—] (?!as |como |at |al ).{25,}/.test(sinceCue) || sinceCue.length > 90;
  if (
    affected ||
    isHedged ||
    isLabel ||
    isApart ||
    (STAYS.test(before) && !/(?:minimum|target|fix|minimo) (?:of|de)|ask for/.test(before))
  )
    return "mention";
  return fix ? "fix" : upgrade ? "upgrade" : "mention";
}
