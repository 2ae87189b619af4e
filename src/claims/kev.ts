/** Finds what one sentence says of CISA's catalogue of known exploited vulnerabilities, in English or Spanish. */
import { mentionsIn } from "./ids.ts";
import { anyOf, either, endsWith, holds, startsWith } from "./pattern.ts";
import { textAfter, textBefore } from "./plain.ts";
import type { Statement } from "./statement.ts";

const FULL_NAME = anyOf(
  "known[ -]+exploited +vulnerabilit(?:y|ies)(?: +catalog(?:ue)?)?",
  "vulnerabilidades +explotadas +conocidas, vulnerabilidades +conocidas +(?:y +)?explotadas",
);
const CATALOGUE = new RegExp(either(`${FULL_NAME}(?: *\\( *kev\\b)?`, anyOf("kev")), "g");

const CLAUSE_BREAK = holds(
  "[,;:(—–·•|]| - ",
  anyOf("and, but, although, though, while, whereas, because, since, so", "y, pero, aunque, mientras, porque"),
);
const DENYING_WORD = anyOf(
  "\\w+n't, not(?! only), never, nor, neither, none, nothing, absent, absence, missing, outside, without, yet to, lacks",
  "no(?! solo), ni, nunca, tampoco, sin, ausente, fuera, ningun[oa], nada",
);
const DENIAL = holds(DENYING_WORD);
/** Advice, doubt and talk of the catalogue itself say nothing of a CVE's place in it. */
const NO_ASSERTION = holds(
  anyOf(
    "unknown, unclear, cannot, can't, could\\w*, may, might, will, once, when, until, unavailable, removed",
    "check\\w*, verif\\w+, confirm, monitor, watch, consult\\w*, search\\w*, filter\\w*, sorted, fail\\w*, load\\w*",
    "look\\w*, should, anything, everything, those, cves, vulnerabilities, entries, flaws, items, that are",
    "(?:un)?likely, chance, too \\w+ to, l[oa]s que, en caso de, (?:im)?probable, probabilidad",
    "desconoc\\w+, pud\\w+, pued\\w+, podria, comprob\\w+, comprueb\\w+, revis\\w+, vigil\\w+, cuando, vulnerabilidades",
  ),
);

// A sentence: "it is in the KEV catalogue", or "KEV lists it".
const PLACE = anyOf(
  "in, on, to, into, from, outside, (?:part|out|outside) of, an?(?= (?:cisa )?$), not",
  "en, al?, (?:parte|fuera|ausente) del?, no",
);
const PLACED = `${PLACE} (?:${anyOf("the, its, their, us, cisa(?:'s)?, el, la, su, catalogo, lista, de")} )*`;
const BELONGS = anyOf(
  "(?:is|are|was|were)(?:n't)?, been, its (?:presence|inclusion), (?:it|that)'s, appear\\w*, list(?:s|ed)?, add(?:s|ed)?, includ(?:es?|ed), featur\\w+",
  "remains?, sits?, shows? up, puts?, place[sd], land(?:s|ed), made, present, found, track(?:s|ed), flagged, catalogu?ed",
  "es, estan?, figuran?, aparecen?, constan?, encuentran?, sigue, permanece, forman?, entro, presentes?, inclu(?:id[oa]s?|y[eo])",
  "(?:anad|agreg|incorpor|list|registr|catalog)(?:[ai]d[oa]s?|i?o)",
);
const SMALL_WORD = anyOf(
  "cve-[\\d-]+, \\w+ly, \\w+mente, yet, also, already, now, still, both, be, been, has, have, to, of, them, it, longer",
  "entry, listing, ya, aun, todavia, tambien, se, l[oa]s?, han?, sido, fue",
);
/** It takes a verb of belonging: "based on KEV" and "its status in KEV" place nothing there. */
const SAID_TO_BELONG = endsWith(`${BELONGS} (?:\\S+ ){0,4}${PLACED}`);
const HAS_OWN_VERB = holds(anyOf("is, are, was, were, has, it, appears, esta, figura, aparece, fue, ha, si"));
/** As in "CVSS 9.8, not in KEV". */
const FRAGMENT = startsWith(`\\W*(?:${either(DENYING_WORD, SMALL_WORD)}\\W+)*${PLACED}$`);
/** The denial is of the listing itself, and not of something else, as in "a flaw without a patch listed in KEV". */
const LISTING_DENIED = holds(
  `(?=${DENYING_WORD})(?:${DENYING_WORD} (?:${SMALL_WORD} )*)?${either(BELONGS, `${PLACED}$`)}`,
);
const LEAD = holds(anyOf("listed, added, in, on, figura, esta, en"));
const REST_OF_NAME = "\\)?(?: (?:status|catalog(?:ue)?|list(?:ing|ed)?|entry|de (?:la )?cisa|\\(cisa\\)))*";
const LISTS = anyOf("lists?, includes?, contains?, (?<=no )entry, incluye, recoge, contiene");
const VERB_AFTER = startsWith(
  `${REST_OF_NAME}[ -]listed`,
  `${REST_OF_NAME} (?<denial>does not |doesn't |has no |no )?(?:(?:also|already|ya|tambien|l[oa]) )*${LISTS}` +
    "(?! (?:vulnerabili|only|solo|is |of |\\d))",
);

// A field: "In KEV: yes".
const FIELD_WORD = anyOf(
  "cve-[\\d-]+(?! +(?:is|esta|figura) ), is it, is, listed, added, in, on, to, the, cisa(?:'s)?",
  "estado, esta, figura, incluid[oa], en, el, catalogo, de",
);
const FIELD_NAME = startsWith(`\\W*(?:${FIELD_WORD} )*$`);
const ANSWER_AFTER = startsWith(
  `${REST_OF_NAME}\\??${either("(?: ?[:=—–]| -|\\?)+ ?", " (?=[✅✓✔❌✗✘])")}(?<answer>.*)`,
);
const DATE = "\\d{4}-\\d\\d-\\d\\d";
const YES = startsWith(
  "[✅✓✔☑]",
  anyOf(
    `yes, y, true, listed, added, present, included, in, on, since, ${DATE}`,
    "si, desde, incluid[oa], anadid[oa], listad[oa], figura",
  ),
);
const NO = startsWith(
  "[❌✗✘]",
  `${anyOf("no, not, false, absent, unlisted, ausente")}(?! (?:data|ransomware|checked|known|available|loaded|disponible|se (?:sabe|pudo)))`,
);

const ADDED = anyOf("added, since, desde, anadid[oa], anadio, agregad[oa]");
/** Any other word may bring in another date: a deadline, or the day of publication. */
const TO_THE_DATE = `(?:\\W+${anyOf(
  "cve-\\d+-\\d+, it, was, to, in, on, the, its, by, cisa(?:'s)?, catalog(?:ue)?, list(?:ed)?, date, yes",
  "al?, el, en, la, su, de, por, catalogo, fecha, si",
)})*`;
const ADDED_ON = holds(
  `${either(`${ADDED}${TO_THE_DATE}\\W+kev`, `kev${TO_THE_DATE}\\W+${ADDED}`)}${TO_THE_DATE}\\W+(${DATE})\\b`,
);

const BARE_ANSWER = startsWith(`${anyOf("yes, no, si, true, false, not listed")} ?(?:[(.,;]|$)`);
/** The catalogue has such a field of its own, and its "no" does not take a CVE out. */
const RANSOMWARE = /ransomware/;

export function kevStatementsIn(text: string): Statement[] {
  return [...text.matchAll(CATALOGUE)].flatMap(({ index: start, 0: name }) => {
    const end = start + name.length;
    const clause = textBefore(text, start).split(CLAUSE_BREAK).at(-1) ?? "";
    const after = textAfter(text, end);
    const answer = answerOfField(clause, after);
    const said = answer === undefined ? inSentence(text, start, end, clause) : inField(text, start, end, answer);
    if (!said || (!said.listed && isOfRansomware(textBefore(text, start), after))) return [];
    const addedOn = said.listed
      ? (ADDED_ON.exec(`${clause}kev${after}`) ?? /^(\d{4}-\d\d-\d\d)/.exec(answer ?? ""))?.[1]
      : undefined;
    return [{ kind: "kev", ...said, addedOn }];
  });
}

/** "In KEV: no" is a field, and "It is in KEV: no patch can wait" is a sentence. */
function answerOfField(clause: string, after: string): string | undefined {
  const answer = ANSWER_AFTER.exec(after)?.groups?.answer;
  const isField = FIELD_NAME.test(clause) || (BARE_ANSWER.test(answer ?? "") && !DENIAL.test(clause));
  return isField ? answer : undefined;
}

function isOfRansomware(before: string, after: string): boolean {
  const own = [before.replace(/\( ?$/, "").split(CLAUSE_BREAK).at(-1), after.split(CLAUSE_BREAK)[0]];
  return RANSOMWARE.test(own.join(" "));
}

type Said = Pick<Statement, "cueStart" | "start" | "end"> & { listed: boolean };

function inField(text: string, nameStart: number, nameEnd: number, answer: string): Said | undefined {
  const [word] = NO.exec(answer) ?? YES.exec(answer) ?? [];
  if (word === undefined) return undefined;
  const start = text.indexOf(word, nameEnd + text.slice(nameEnd).search(/[:=—–?✅✓✔❌✗✘-]/));
  return { listed: !NO.test(answer), cueStart: nameStart, start, end: start + word.length };
}

function inSentence(text: string, start: number, end: number, clause: string): Said | undefined {
  const verb = VERB_AFTER.exec(textAfter(text, end));
  if (NO_ASSERTION.test(clause) || !(verb || isPlaced(textBefore(text, start), clause))) return undefined;
  // "Not in KEV:" is said of the list that follows.
  if (/:\s*$/.test(text) && mentionsIn(text).length === 0) return undefined;
  const [denial] = DENIAL.exec(clause) ?? [];
  const [lead = ""] = LEAD.exec(clause) ?? [];
  const cueStart = text.lastIndexOf(denial ?? lead, start);
  return {
    listed: denial === undefined && !verb?.groups?.denial,
    cueStart: cueStart < 0 ? start : cueStart,
    start,
    end,
  };
}

/** Whether the clause clearly puts something in the catalogue, or clearly leaves it out. */
function isPlaced(before: string, clause: string): boolean {
  if (DENIAL.test(clause)) return LISTING_DENIED.test(clause) && (SAID_TO_BELONG.test(clause) || FRAGMENT.test(clause));
  if (HAS_OWN_VERB.test(clause)) return SAID_TO_BELONG.test(clause);
  // Without a verb of its own it may go on from a denial or a doubt: "it is not, as of today, in KEV".
  const sinceId = before.slice(mentionsIn(before).at(-1)?.end);
  return (SAID_TO_BELONG.test(clause) || FRAGMENT.test(clause)) && !DENIAL.test(sinceId) && !NO_ASSERTION.test(sinceId);
}
