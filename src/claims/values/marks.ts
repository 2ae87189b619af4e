import type { Scene } from "../subjects/scene.ts";
import { isWithin } from "../subjects/subject.ts";
import type { Token } from "../text/tokens.ts";
import { scoreMarks, severityMarks } from "./cvss.ts";
import { dateMarks } from "./dates.ts";
import { entryMarks } from "./entries.ts";
import { epssMarks } from "./epss.ts";
import { kevMarks } from "./kev.ts";
import { linkMarks } from "./links.ts";
import { type Context, type Mark, unchecked } from "./mark.ts";
import { distantMeasureOf, type Measure, measureOf, numberOf } from "./numbers.ts";
import { ransomwareMarks } from "./ransomware.ts";
import { versionMarks } from "./versions/versions.ts";

/** Every value of a passage but the ids of flaws. Of two that overlap, the earlier in this list stands. */
export function valueMarks(scene: Scene, context: Context): Mark[] {
  const { passage } = scene;
  if (scene.setting.isHeading) return [...linkMarks(scene, context), ...entryMarks(scene, context)];
  const figures = passage.own("number", "percent");
  const measures = figures.map(
    (token) => measureOf(token, passage, scene.setting.lead) ?? measureByValue(token, scene, context),
  );
  const of = (measure: Measure): Token[] => figures.filter((_, at) => measures[at] === measure);
  const scores = of("cvss");
  return [
    ...linkMarks(scene, context),
    ...besideTheRightOne(entryMarks(scene, context), context),
    ...dateMarks(scene, context),
    ...besideTheRightOne(scoreMarks(scene, scores, context), context),
    ...besideTheRightOne(severityMarks(scene, scores, context), context),
    ...besideTheRightOne(epssMarks(scene, of("epss"), "score", context), context),
    ...epssMarks(scene, of("percentile"), "percentile", context),
    ...versionMarks(scene, of("version"), context),
    ...kevMarks(scene, context),
    ...ransomwareMarks(scene, context),
  ];
}

/** In "2.8% against 1.4%" the second figure is another flaw's, though no word says whose. */
function besideTheRightOne(marks: readonly Mark[], { pool }: Context): Mark[] {
  return marks.map((mark) => {
    const { said, verdict } = mark;
    if (!said || verdict?.status !== "contradicted") return mark;
    const hasRightOne = marks.some(
      (other) => other.verdict?.status === "supported" && other.said && isWithin(other.said.of, said.of),
    );
    const fitsAnother =
      hasRightOne && pool.some((flaw) => !said.of.flaws.includes(flaw) && said.test(flaw)?.status === "supported");
    return fitsAnother ? unchecked(mark, mark.kind) : mark;
  });
}

/** Where no word tells what a number is, the evidence may. */
function measureByValue(token: Token, { passage }: Scene, { pool, question }: Context): Measure {
  const { text } = token;
  const isVersion = pool.some(({ products }) =>
    products.some(
      ({ fixes, ranges, isMain }) =>
        isMain && (fixes.includes(text) || ranges.some((bounds) => Object.values(bounds).includes(text))),
    ),
  );
  if (!text.includes("."))
    return text.length > 4 || (isVersion && text.length > 1 && !/^(?:19|20)\d\d$/.test(text)) ? "version" : "other";
  const isScore = pool.some(({ scores }) => scores?.some(({ score }) => score === numberOf(token)));
  const isKnownVersion = isVersion || question.values.has(text);
  if (isScore !== isKnownVersion) return isScore ? "cvss" : "version";
  const isBare = /(?:[(,:]|\b(?:an?(?: (?!la|el)[a-z]+)?|at|un|con|is|es|with|also|gets|it))$/.test(
    passage.before(token),
  );
  return (isBare && !isKnownVersion ? "cvss" : distantMeasureOf(token, passage)) ?? "version";
}
