/** Finds what one sentence says of CISA's catalogue of known exploited vulnerabilities, in English or Spanish. */
import { anyOf, textAfter, textBefore } from "./plain.ts";
import type { Statement } from "./statement.ts";

const CATALOGUE = new RegExp(
  anyOf(
    "known[ -]+exploited +vulnerabilit(?:y|ies)(?: +catalog(?:ue)?)?(?: *\\( *kev)?",
    "vulnerabilidades +(?:explotadas +conocidas|conocidas +(?:y +)?explotadas)(?: *\\( *kev)?",
    "kev",
  ),
  "g",
);

const CLAUSE_BREAK = new RegExp(
  `[,;:(—–]| - |${anyOf("and", "but", "although", "though", "while", "whereas", "because", "since", "so", "y", "pero", "aunque", "mientras", "porque")}`,
);
const DENIAL = new RegExp(
  `\\w+n't\\b|${anyOf("not(?! only)", "no(?! solo)", "never", "nor", "neither", "none", "absent", "absence", "missing", "outside", "without", "yet to", "lacks", "ni", "nunca", "tampoco", "sin", "ausente", "fuera", "ningun[oa]")}`,
);
/** Advice, doubt and talk of the catalogue itself say nothing of a CVE's place in it. */
const NO_ASSERTION = new RegExp(
  anyOf(
    ...[
      "unknown",
      "unclear",
      "cannot",
      "can't",
      "could\\w*",
      "may",
      "might",
      "will",
      "once",
      "when",
      "until",
      "check\\w*",
      "verif\\w+",
    ],
    ...[
      "confirm",
      "monitor",
      "watch",
      "consult\\w*",
      "search\\w*",
      "filter\\w*",
      "sorted",
      "fail\\w*",
      "load\\w*",
      "unavailable",
      "removed",
    ],
    ...[
      "anything",
      "everything",
      "those",
      "cves",
      "vulnerabilities",
      "entries",
      "desconoc\\w+",
      "pud\\w+",
      "pued\\w+",
      "podria",
    ],
    ...["comprob\\w+", "comprueb\\w+", "revis\\w+", "vigil\\w+", "cuando", "vulnerabilidades"],
  ),
);

const OWNER = "(?:(?:the|its|their|el|la|su|us|cisa(?:'s)?|catalogo|lista|de) )*";
const PLACED_BEFORE = new RegExp(
  `${anyOf("in", "on", "to", "into", "from", "outside", "(?:part|out|outside) of", "en", "al?", "(?:parte|fuera|ausente) del?", "an?(?= (?:cisa )?$)", "not", "no")} ${OWNER}$`,
);
const LEAD = new RegExp(anyOf("listed", "added", "in", "on", "figura", "esta", "en"));
const FIELD_NAME =
  /^\W*(?:(?:is it|is|listed|added|in|on|to|the|cisa(?:'s)?|estado|esta|figura|incluid[oa]|en|el|catalogo|de) )*$/;
const NOUN = "\\)?(?: (?:status|catalog(?:ue)?|list(?:ing|ed)?|entry|de (?:la )?cisa|\\(cisa\\)))*";
const ANSWER_AFTER = new RegExp(`^${NOUN}\\??(?: ?[:=—–]| -|\\?)+ ?(?<answer>.*)`);
const VERB_AFTER = new RegExp(
  `^${NOUN}(?:[ -]listed| (?<denial>does not |doesn't |has no |no )?(?:(?:also|already|ya|tambien|l[oa]) )*${anyOf("lists?", "includes?", "contains?", "(?<=no )entry", "incluye", "recoge", "contiene")}(?! (?:vulnerabili|only|solo|is |of |\\d)))`,
);
const YES =
  /^(?:[✅✓✔☑]|(?:yes|si|true|y|listed|added|present|included|in|on|since|desde|incluid[oa]|anadid[oa]|listad[oa]|figura|\d{4}-\d\d-\d\d)\b)/;
const NO =
  /^(?:[❌✗✘]|(?:no|not|false|absent|unlisted|ausente)\b(?! (?:data|checked|known|available|loaded|disponible|se (?:sabe|pudo))))/;
const ADDED_ON =
  /\b(?:added|since|desde|anadid[oa]|anadio|agregad[oa])\b(?:(?!due|deadline|plazo|as of)[^;]){0,70}?(?<!cve-)\b(\d{4}-\d\d-\d\d)\b/;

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
  const start = text.indexOf(word, nameEnd + text.slice(nameEnd).search(/[:=—–?-]/));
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
