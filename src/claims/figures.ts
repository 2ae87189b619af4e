/** Finds CVSS scores, EPSS scores and EPSS percentiles in one sentence, in English or Spanish. */
import {
  ANY_SUCH_BEFORE,
  APPROXIMATELY,
  BARE_SCORE_FIELD,
  BOUND_AFTER,
  BOUND_BEFORE,
  EXPLAINED_AFTER,
  LABELS_AFTER,
  LEAD_IN,
  NO_NOUN_AFTER,
  TOKEN,
  VERSION_AFTER_CVSS,
} from "./figure-words.ts";
import { textAfter, textBefore } from "./plain.ts";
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

/** Reads left to right: a cue such as "CVSS" waits for the first number that has the form of its figure. */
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
      const isPaired = /^ *(?:score *)?(?:[/(,]|and|y)? *$/.test(text.slice(waiting.at(-1)?.end ?? 0, start));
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
      if (BOUND_BEFORE.test(figure.before) || BOUND_AFTER.test(figure.after)) continue;
      if (ANY_SUCH_BEFORE.test(textBefore(text, cue.start)) && EXPLAINED_AFTER.test(figure.after)) continue;
      if (figure.value <= 1 && BARE_SCORE_FIELD.test(figure.before)) continue;
      statements.push(statementOf(cue, figure));
    }
  }
  return statements;
}

function figureAt(text: string, start: number, end: number, groups: Record<string, string | undefined>): Figure {
  const digits = (groups.number ?? "").replace(",", ".");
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

function labelAfter(figure: Figure, waiting: Cue[]): Cue | undefined {
  for (const [measure, pattern] of LABELS_AFTER) {
    const [label] = pattern.exec(figure.after) ?? [];
    if (label === undefined || !fits(measure, figure)) continue;
    const announced = waiting.find((cue) => cue.measure === measure);
    // In "CVSS 0.9 EPSS 0.2" the label belongs to the next figure, and "3 out of 10 hosts" is no score.
    const isTaken = !figure.isPercent && waiting.some((cue) => fits(cue.measure, figure));
    const isCount = measure === "cvss" && figure.decimals === 0 && !label.includes("cvss");
    if (!announced && (isTaken || isCount)) continue;
    const version = label.endsWith("cvss") ? VERSION_AFTER_CVSS.exec(figure.after.slice(label.length)) : null;
    return {
      measure,
      start: announced?.start ?? figure.start,
      end: figure.end + label.length + (version?.[0].length ?? 0),
      majorVersion: version?.groups?.major ?? announced?.majorVersion,
    };
  }
  return undefined;
}

function fits(measure: Measure, { value, decimals, isPercent, before, after }: Figure): boolean {
  const standsAlone = NO_NOUN_AFTER.test(after);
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
  const slack = APPROXIMATELY.test(before) ? value / 10 : 0;
  return { atLeast: (value - Math.max(step / 2, slack)) / scale, below: (value + Math.max(step, slack)) / scale };
}
