/** Finds what one sentence says of CISA's catalogue of known exploited vulnerabilities, in English or Spanish. */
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
const DENIAL = holds(
  anyOf(
    "\\w+n't, not(?! only), never, nor, neither, none, absent, absence, missing, outside, without, yet to, lacks",
    "no(?! solo), ni, nunca, tampoco, sin, ausente, fuera, ningun[oa]",
  ),
);
/** Advice, doubt and talk of the catalogue itself say nothing of a CVE's place in it. */
const NO_ASSERTION = holds(
  anyOf(
    "unknown, unclear, cannot, can't, could\\w*, may, might, will, once, when, until, unavailable, removed",
    "check\\w*, verif\\w+, confirm, monitor, watch, consult\\w*, search\\w*, filter\\w*, sorted, fail\\w*, load\\w*",
    "anything, everything, those, cves, vulnerabilities, entries",
    "desconoc\\w+, pud\\w+, pued\\w+, podria, comprob\\w+, comprueb\\w+, revis\\w+, vigil\\w+, cuando, vulnerabilidades",
  ),
);

// A sentence: "it is in the KEV catalogue", or "KEV lists it".
const PLACE = anyOf(
  "in, on, to, into, from, outside, (?:part|out|outside) of, an?(?= (?:cisa )?$), not",
  "en, al?, (?:parte|fuera|ausente) del?, no",
);
const PLACED_BEFORE = endsWith(
  `${PLACE} (?:${anyOf("the, its, their, us, cisa(?:'s)?, el, la, su, catalogo, lista, de")} )*`,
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
  `${anyOf("no, not, false, absent, unlisted, ausente")}(?! (?:data|checked|known|available|loaded|disponible|se (?:sabe|pudo)))`,
);

const ADDED = anyOf("added, since, desde, anadid[oa], anadio, agregad[oa]");
const ADDED_ON = holds(`${ADDED}(?:(?!due|deadline|plazo|as of)[^;]){0,70}?\\b(${DATE})\\b`);

export function kevStatementsIn(text: string): Statement[] {
  return [...text.matchAll(CATALOGUE)].flatMap(({ index: start, 0: name }) => {
    const end = start + name.length;
    const clause = textBefore(text, start).split(CLAUSE_BREAK).at(-1) ?? "";
    const after = textAfter(text, end);
    // "In KEV: no" is a field, and "It is in KEV: no patch can wait" is a sentence.
    const answer = FIELD_NAME.test(clause) ? ANSWER_AFTER.exec(after)?.groups?.answer : undefined;
    const said = answer === undefined ? inSentence(text, start, end, clause) : inField(text, start, end, answer);
    if (!said) return [];
    const addedOn = said.listed
      ? (ADDED_ON.exec(`${clause}kev${after}`) ?? /^(\d{4}-\d\d-\d\d)/.exec(answer ?? ""))?.[1]
      : undefined;
    return [{ kind: "kev", ...said, addedOn }];
  });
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
  if (NO_ASSERTION.test(clause) || !(verb || PLACED_BEFORE.test(clause))) return undefined;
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
