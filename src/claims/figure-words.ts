/** The words around a CVSS or EPSS figure, in English and Spanish. */
import { anyOf, either, endsWith, startsWith } from "./pattern.ts";

const SEVERITY = anyOf("critical, high, medium, moderate, low", "critic[oa], alt[oa], medi[oa], baj[oa]");
const SCORE = anyOf("scor(?:es?|ed|ing), rat(?:es|ed|ing), severity", "puntua\\w*, calific\\w+, gravedad, severidad");
const EPSS = anyOf(
  "epss, exploit(?:ation)? +probability, probability +of +exploitation",
  "probabilidad +de +explotacion",
);
/** Figures that look like a base score and are not one. */
const OTHER_MEASURE = anyOf(
  "sub-?scores?, exploitability, explotabilidad, impacto?(?= +(?:sub|score)|:), temporal, environmental, ssvc, vpr",
  "(?:risk|priority|confidence) +(?:scores?|rating), puntuacion +de +(?:riesgo|prioridad|confianza)",
);

/** What follows "cvss" in "CVSS 3.1", "CVSS v2" and "CVSS3", but not in "CVSS 3.1/10". */
const CVSS_VERSION = `${either(" *\\(? *(?:v|version[: ] *)", ": *(?=\\d\\.\\d +(?:base|score))", " +\\(?", "(?=\\d)")}(?<major>[234])(?:\\.[01x])?(?![.,]?\\d| *(?:/|out of))`;
export const VERSION_AFTER_CVSS = startsWith(CVSS_VERSION);

const UNIT = either(" ?%", " percent\\b", " por ciento\\b", "st|nd|rd|th", "\\.?º");
/** A number is no figure if it is part of a version, a date or an id. */
const NUMBER_END = "(?![\\w%]|[.,-]\\w)";

/** The words that announce a figure, and the numbers. */
export const TOKEN = new RegExp(
  either(
    `(?<cvss>\\bcvss(?:(?: +base)? +score(?= *\\())?(?:${CVSS_VERSION})?)`,
    "(?<percentile>\\b(?:epss +)?percentile?\\b(?: +(?:de +)?epss\\b)?)",
    `(?<epss>${EPSS})`,
    `(?<other>${OTHER_MEASURE})`,
    `(?<score>${SCORE}|${SEVERITY}(?= *\\(\\d))`,
    `(?<![\\w.,/-]|\\d:)(?<number>\\d{1,3}(?:[.,]\\d+)?)(?<unit>${UNIT})?${NUMBER_END}`,
  ),
  "g",
);

const ABOUT = either(
  "[~≈]",
  anyOf(
    "about, around, roughly, nearly, almost, approximately",
    "casi, aproximadamente, alrededor del?, cerca del?, en torno al?",
  ),
);
export const APPROXIMATELY = endsWith(`${ABOUT} ?(?:an? |un |el )?`);

const LINKING_WORD = anyOf(
  "cvss\\w*, epss, percentile?, base, probability, maximum, perfect",
  "of, is, was, at, an?, as, it, the, only, just, with, and, reaches, comes to",
  "del?, es, en, una?, al, el, con, y, solo, apenas, alcanza",
);
/** What may stand right before a figure. A product's name may not: the number is then its version. */
export const LEAD_IN = endsWith(`${either("[:=(/|,—–-]", "\\d", ABOUT, SEVERITY, SCORE, LINKING_WORD)} ?`);

const COMPARISON = anyOf(
  "above, over, below, under, than, at least, at most, up to, top, exceed\\w*, between, from",
  "not, instead of, threshold of, out of",
  "sobre, superior al?, inferior al?, supera, entre, desde, (?:mas|menos|encima|debajo) del?",
  "(?:mayor|menor) (?:que|al?|del?), al menos, hasta, no(?: es)?(?: de)?",
);
/** A bound, a range or a denial is no claim about the figure itself. */
export const BOUND_BEFORE = endsWith(
  `${either("[<>≤≥]=?", COMPARISON, "\\d ?[–-]")} ?(?:(?:an?|the|un|el) )?(?:cvss |epss |percentil )?`,
);
export const BOUND_AFTER = startsWith(
  "\\+",
  " ?[–-] ?\\d",
  " (?:to|a) \\d",
  " (?:or|and|o|y) (?:up|higher|above|more|greater|lower|below|less|mas|superior|menos)",
);

/** "A score of 10.0 is the maximum" explains the scale. */
export const ANY_SUCH_BEFORE = /^\W*(?:an?|una?) $/;
export const EXPLAINED_AFTER = startsWith(" (?:is|es|se considera)\\b");

/** A field that says only "Score" may be EPSS's, under a heading. */
export const BARE_SCORE_FIELD = /^\W*(?:score|puntuacion) ?: ?$/;

/** After a whole number that is a figure, and not a count of something. */
export const NO_NOUN_AFTER = startsWith(
  ` ?${either("$", "[^a-z ]", SEVERITY, anyOf("out of, sobre, de 10, and, y, cvss, percentile?"))}`,
);

/** Labels that follow their figure, as in "99th percentile", "94% EPSS" and "9.8/10". */
export const LABELS_AFTER = [
  ["percentile", startsWith("[ -](?:epss )?percentile?\\b(?! ?:? ?(?:of |is |de )?\\d)")],
  [
    "epss",
    startsWith(
      " \\(?(?:de |en |on |per |segun )?epss\\b(?! ?:| percentil)",
      " (?:de )?(?:chance|probability|likelihood|probabilidad) (?:of|de) (?:being |ser )?(?:exploit|explota)",
    ),
  ],
  [
    "cvss",
    startsWith(
      " ?/ ?10(?:\\.0)?(?![\\d/])",
      " (?:out of|sobre|de) 10\\b",
      " \\(?(?:(?:on|in|under|en) (?:the |la escala )?)?cvss(?! ?:| (?:score )?(?:of|de) )",
      ` ?\\(${SEVERITY}\\)`,
    ),
  ],
] as const;
