/** Finds CVSS scores, EPSS scores and EPSS percentiles in one sentence, in English or Spanish. */
import { anyOf, textAfter, textBefore } from "./plain.ts";
import type { Reading, Statement } from "./statement.ts";

type Measure = "cvss" | "epss" | "percentile";

interface Cue {
  measure: Measure;
  start: number;
  end: number;
  majorVersion?: string;
}

interface Figure {
  start: number;
  end: number;
  value: number;
  decimals: number;
  isPercent: boolean;
  before: string;
  after: string;
}

const CVSS_VERSION = "(?: *\\(? *(?:v|version )| +\\(?|(?=\\d))(?<major>[234])(?:\\.[01x])?(?![.,]?\\d| *(?:/|out of))";
const TOKEN = new RegExp(
  [
    `(?<cvss>\\bcvss(?:(?: +base)? +score(?= *\\())?(?:${CVSS_VERSION})?)`,
    "(?<percentile>\\b(?:epss +)?percentile?\\b(?: +(?:de +)?epss\\b)?)",
    `(?<epss>${anyOf("epss", "exploit(?:ation)? +probability", "probability +of +exploitation", "probabilidad +de +explotacion")})`,
    `(?<score>${anyOf("scor(?:es?|ed|ing)", "rat(?:es|ed|ing)", "severity", "puntua\\w*", "calific\\w+", "gravedad", "severidad")})`,
    `(?<other>${anyOf("sub-?scores?", "exploitability", "explotabilidad", "impacto?(?= +(?:sub|score)|:)", "temporal", "environmental", "ssvc", "vpr")})`,
    "(?<![\\w.,/:-])(?<number>\\d{1,3}(?:[.,]\\d+)?)(?<unit> ?%| percent\\b| por ciento\\b|st|nd|rd|th|\\.?º)?(?![\\w%]|[.,-]\\w)",
    "(?<=:)(?<tight>\\d{1,2}\\.\\d+)(?![\\w%/]|[.,-]\\w)",
  ].join("|"),
  "g",
);

const SEVERITY = anyOf("critical", "high", "medium", "moderate", "low", "critic[oa]", "alt[oa]", "medi[oa]", "baj[oa]");
const APPROXIMATELY = `(?:[~≈]|${anyOf("about", "around", "roughly", "nearly", "almost", "approximately", "casi", "aproximadamente", "alrededor del?", "cerca del?", "en torno al?")})`;

/** What may stand right before a figure. A product's name may not: the number is then its version. */
const LEAD_IN = new RegExp(
  `(?:[:=(/|,—–-]|\\d|${APPROXIMATELY}|${SEVERITY}|${anyOf(
    ...[
      "cvss\\w*",
      "epss",
      "percentile?",
      "scor\\w+",
      "rat\\w+",
      "severity",
      "base",
      "probability",
      "maximum",
      "perfect",
    ],
    ...["of", "is", "was", "at", "an?", "as", "it", "the", "only", "just", "with", "and", "reaches", "reads"],
    ...[
      "del?",
      "es",
      "en",
      "una?",
      "al",
      "el",
      "con",
      "y",
      "solo",
      "apenas",
      "alcanza",
      "puntua\\w*",
      "gravedad",
      "severidad",
    ],
  )}) ?$`,
);

/** A bound, a range, a denial or a former value is no claim about the figure itself. */
const NOT_THE_VALUE = new RegExp(
  `(?:[<>≤≥]=?|${anyOf(
    ...[
      "above",
      "over",
      "below",
      "under",
      "than",
      "at least",
      "at most",
      "up to",
      "top",
      "exceed\\w*",
      "between",
      "from",
    ],
    ...[
      "not",
      "instead of",
      "threshold of",
      "out of",
      "sobre",
      "superior al?",
      "inferior al?",
      "supera",
      "entre",
      "desde",
    ],
    ...[
      "(?:mas|menos|encima|debajo) del?",
      "(?:mayor|menor) (?:que|al?|del?)",
      "al menos",
      "hasta",
      "no(?: es)?(?: de)?",
    ],
  )}|\\d ?[–-]) ?(?:(?:an?|the|un|el) )?(?:cvss |epss |percentil )?$`,
);
const IS_A_BOUND =
  /^(?:\+| ?[–-] ?\d| (?:to|a) \d| (?:or|and|o|y) (?:higher|above|more|greater|lower|below|less|mas|superior|menos))/;

const CVSS_AFTER = new RegExp(
  `^(?: ?/ ?10(?:\\.0)?(?![\\d/])| (?:out of|sobre|de) 10\\b| \\(?(?:(?:on|in|under|en) (?:the |la escala )?)?cvss(?! ?:| (?:score )?(?:of|de) )| ?\\(${SEVERITY}\\))`,
);
const EPSS_AFTER =
  /^ \(?(?:de |en |on |per |segun )?(?:epss\b(?! ?:| percentil)|(?:chance|probability|likelihood|probabilidad) (?:of|de) (?:being |ser )?(?:exploit|explota))/;
const PERCENTILE_AFTER = /^[ -](?:epss )?percentile?\b(?! ?:? ?(?:of |is |de )?\d)/;

export function figuresIn(text: string): Statement[] {
  const statements: Statement[] = [];
  let waiting: Cue[] = [];
  let isOtherMeasure = false;
  let usedUpTo = 0;
  for (const { groups = {}, index: start, 0: token } of text.matchAll(TOKEN)) {
    const end = start + token.length;
    if (start < usedUpTo) continue;
    const measure = (["cvss", "percentile", "epss"] as const).find((name) => groups[name]);
    if (measure) {
      // "CVSS / EPSS" announces two figures. Otherwise a cue that has met no figure by now never will.
      const isPaired = /^ *(?:[/(,]|and|y)? *$/.test(text.slice(waiting.at(-1)?.end ?? 0, start));
      waiting = [...(isPaired ? waiting.slice(-2) : []), { measure, start, end, majorVersion: groups.major }];
      isOtherMeasure = false;
    } else if (groups.other) {
      waiting = [];
      isOtherMeasure = true;
    } else if (groups.score) {
      if (waiting.length === 0 && !isOtherMeasure) waiting = [{ measure: "cvss", start, end }];
    } else if (!isOtherMeasure) {
      const figure = figureAt(text, start, end, groups);
      const labelled = labelAfter(figure, waiting);
      const cue =
        labelled ?? (LEAD_IN.test(figure.before) ? waiting.find((one) => fits(one.measure, figure)) : undefined);
      if (!cue) continue;
      waiting = waiting.filter((one) => one.measure !== cue.measure);
      usedUpTo = labelled?.end ?? 0;
      if (!NOT_THE_VALUE.test(figure.before) && !IS_A_BOUND.test(figure.after))
        statements.push(statementOf(cue, figure));
    }
  }
  return statements;
}

function figureAt(text: string, start: number, end: number, groups: Record<string, string | undefined>): Figure {
  const digits = (groups.number ?? groups.tight ?? "").replace(",", ".");
  return {
    start,
    end,
    value: Number(digits),
    decimals: digits.split(".")[1]?.length ?? 0,
    isPercent: groups.unit !== undefined,
    before: textBefore(text, start),
    after: textAfter(text, end),
  };
}

/** As in "9.8/10", "94% EPSS" and "99th percentile". */
function labelAfter(figure: Figure, waiting: Cue[]): Cue | undefined {
  const labels = [
    ["percentile", PERCENTILE_AFTER],
    ["epss", EPSS_AFTER],
    ["cvss", CVSS_AFTER],
  ] as const;
  for (const [measure, pattern] of labels) {
    const [label] = pattern.exec(figure.after) ?? [];
    if (label === undefined || !fits(measure, figure)) continue;
    const before = waiting.find((cue) => cue.measure === measure);
    // In "CVSS 9.8 EPSS 0.2" the label belongs to the next figure, and "3 out of 10 hosts" is no score.
    if (!before && waiting.some((cue) => fits(cue.measure, figure)) && !/th$|%$/.test(label) && !figure.isPercent)
      continue;
    if (!before && measure === "cvss" && figure.decimals === 0 && !label.includes("cvss")) continue;
    const version = label.endsWith("cvss")
      ? new RegExp(`^${CVSS_VERSION}`).exec(figure.after.slice(label.length))
      : null;
    const end = figure.end + label.length + (version?.[0].length ?? 0);
    return {
      measure,
      start: before?.start ?? figure.start,
      end,
      majorVersion: version?.groups?.major ?? before?.majorVersion,
    };
  }
  return undefined;
}

function fits(measure: Measure, { value, decimals, isPercent, before, after }: Figure): boolean {
  const standsAlone = new RegExp(
    `^ ?(?:$|[^a-z ]|${SEVERITY}|${anyOf("out of", "sobre", "de 10", "and", "y", "cvss", "percentile?")})`,
  ).test(after);
  if (measure === "cvss") return !isPercent && value <= 10 && (decimals === 1 || (decimals === 0 && standsAlone));
  if (value > 100) return false;
  if (isPercent || (value <= 1 && decimals > 0)) return true;
  return measure === "percentile" ? decimals > 0 || standsAlone || /percentile? $/.test(before) : /%\W*$/.test(before);
}

function statementOf({ measure, start: cueStart, majorVersion }: Cue, figure: Figure): Statement {
  const { start, end, value } = figure;
  if (measure === "cvss") return { kind: "cvss", start, end, cueStart, score: value, majorVersion };
  const isPercent = figure.isPercent || value > 1;
  // A heading such as "EPSS (%)" is often put over fractions too.
  const scales = isPercent ? [100] : /%\W*$/.test(figure.before) || figure.decimals === 0 ? [1, 100] : [1];
  const readings = scales.map((scale) => readingOf(figure, scale));
  return { kind: "epss", start, end, cueStart, measure: measure === "epss" ? "score" : "percentile", readings };
}

/** Rounded or cut off at its last digit; after "about", within a tenth of itself as well. */
function readingOf({ value, decimals, before }: Figure, scale: number): Reading {
  const step = 10 ** -decimals;
  const slack = new RegExp(`${APPROXIMATELY} ?(?:an? |un |el )?$`).test(before) ? value / 10 : 0;
  return { atLeast: (value - Math.max(step / 2, slack)) / scale, below: (value + Math.max(step, slack)) / scale };
}
