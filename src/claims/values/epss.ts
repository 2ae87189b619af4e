import { percent } from "../../core/score.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, unchecked } from "./mark.ts";
import { isDenied } from "./polarity.ts";
import { numberOf, type Precision, precisionOf } from "./precision.ts";
import { subjectOfOneAmong } from "./several.ts";

/** After "about", a figure may be off by this share of the recorded one. */
const ABOUT = 0.1;
/** A bound may be a rule for choosing flaws, and not a fact of one. */
const RULE = /\b(?:policy|threshold|cut-?off|rule|anything|filter\w*|politica|umbral|regla)\b|["«“]/;
const REACHED = /\b(?:reach(?:es)?|hits?|alcanzan?)(?: an?| el| un)?$/;
const SPEAKS_OF_EPSS = /epss|exploit|explota|probabili|likel|chance|odds|percentil/;

export function epssMarks(
  scene: Scene,
  tokens: readonly Token[],
  of: "score" | "percentile",
  context: Context,
): Mark[] {
  const { passage, setting } = scene;
  const figures = tokens.filter((token) => !["above", "below"].includes(precisionOf(token, passage)));
  const isBound = (token: Token): boolean => !figures.includes(token);
  const isCued =
    [passage, ...setting.beside].some(({ text }) => SPEAKS_OF_EPSS.test(text)) || SPEAKS_OF_EPSS.test(setting.lead);
  return tokens.map((token) => {
    const precision = precisionOf(token, passage);
    const isRule =
      (isBound(token) && RULE.test(passage.before(token))) ||
      (isDenied(passage.clauseBefore(token)) && (precision === "above" || REACHED.test(passage.before(token))));
    if (precision === "denied" || isRule || passage.isSupposed(token)) return unchecked(token, "epss");
    const isPercentage =
      token.form === "percent" || numberOf(token) > 1 || passage.text.slice(0, passage.ownFrom).includes("%");
    const scale = isPercentage ? 100 : 1;
    const lastDigit = 10 ** -(/[.,](\d+)/.exec(token.text)?.[1]?.length ?? 0);
    // With no word for what it is, a figure may be the percentile.
    const clause = `${passage.clauseBefore(token)} ${passage.clauseAfter(token)}`;
    const isUnlabelled = !passage.text.includes("epss") && !/probabil|chance/.test(clause);
    const test = ({ epss }: Flaw): Finding => {
      // An advisory with no CVE has no EPSS score, and nobody means it by "all under 1%".
      if (epss === null) return isBound(token) ? undefined : agreesIf(false, "no EPSS score");
      if (!epss) return SILENT;
      const recorded = `EPSS ${epss.score} (${percent(epss.score)}), percentile ${epss.percentile}`;
      const isIt = (value: number): boolean => fits(numberOf(token), value * scale, lastDigit, precision);
      if (isUnlabelled && !isIt(epss[of]) && isIt(epss.percentile)) return undefined;
      return agreesIf(isIt(epss[of]), recorded);
    };
    const subject = isBound(token) ? scene.subjectAt(token) : subjectOfOneAmong(token, figures, scene, context);
    const mark = judged({ ...token, kind: "epss", subject, test, words: String(numberOf(token)) }, scene, context);
    // Any percentage that is the recorded one is taken for it, but another may be of anything.
    return isCued || (context.speaksOfEpss && subject.isNamed) || mark.verdict?.status === "supported"
      ? mark
      : unchecked(token, "epss");
  });
}

/** A figure may be rounded or cut off at its last digit. */
function fits(written: number, recorded: number, lastDigit: number, precision: Precision): boolean {
  const off = (recorded - written) / lastDigit;
  const isRounded = off >= -0.5 - 1e-6 && off < 1 - 1e-6;
  if (precision === "above") return recorded > written || isRounded;
  if (precision === "below") return recorded < written || Math.abs(off) <= 0.5;
  return (
    isRounded ||
    (precision === "about" &&
      (Math.abs(off) < 1 || Math.abs(recorded - written) <= ABOUT * Math.min(recorded, 50 * lastDigit)))
  );
}
