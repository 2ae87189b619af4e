import type { Scene } from "../subjects/scene.ts";
import { isWithin } from "../subjects/subject.ts";
import type { Token } from "../text/tokens.ts";
import { scoreMarks, vectorMarks } from "./cvss.ts";
import { dateMarks } from "./dates.ts";
import { entryMarks } from "./entries.ts";
import { epssMarks } from "./epss.ts";
import { exploitationMarks } from "./exploitation.ts";
import { kevMarks } from "./kev.ts";
import { linkMarks } from "./links.ts";
import { type Context, type Mark, softened, unchecked } from "./mark.ts";
import { guessMeasure, type Measure, measureOf } from "./measure.ts";
import { ransomwareMarks } from "./ransomware.ts";
import { severityMarks } from "./severity.ts";
import { bare } from "./versions/version-facts.ts";
import { versionMarks } from "./versions/versions.ts";

/** Every value of a passage but the ids of flaws. Of two that overlap, the earlier in this list stands. */
export function valueMarks(scene: Scene, context: Context): Mark[] {
  const { passage } = scene;
  if (scene.setting.isHeading) return [...linkMarks(scene, context), ...entryMarks(scene, context)];
  const figures = passage.own("number", "percent");
  const cued = figures.map((token) => measureOf(token, scene));
  const measures = figures.map((token, at) => cued[at] ?? guessMeasure(token, scene, context));
  // A number that no word calls a score may be something else.
  const isGuessed = ({ start }: Mark): boolean =>
    cued[figures.findIndex((token) => token.start === start)] === undefined;
  const of = (measure: Measure): Token[] => figures.filter((_, at) => measures[at] === measure);
  const scores = of("cvss");
  return [
    ...linkMarks(scene, context),
    ...besideTheRightOne(entryMarks(scene, context), context),
    ...vectorMarks(scene, context),
    ...dateMarks(scene, context),
    ...besideTheRightOne(scoreMarks(scene, scores, context), context).map((mark) =>
      isGuessed(mark) ? softened(mark) : mark,
    ),
    ...besideTheRightOne(severityMarks(scene, scores, context), context),
    ...besideTheRightOne(epssMarks(scene, of("epss"), "score", context), context),
    ...epssMarks(scene, of("percentile"), "percentile", context),
    ...versionMarks(scene, of("version"), context),
    ...kevMarks(scene, context),
    ...ransomwareMarks(scene, context),
    ...exploitationMarks(scene, context),
  ].map((mark) => (mayBeMisread(mark, scene, context) ? softened(mark) : mark));
}

const LONG_SENTENCE_CHARS = 120;
/** Of these a sentence may be saying something else, where they are in the evidence at all. */
const READ_BY_THEIR_WORDS: readonly Mark["kind"][] = ["date", "fixed_version", "range", "severity", "version_verdict"];

/** The longer a sentence, and the further a value from any name or label, the likelier that its role was mistaken. */
function mayBeMisread(mark: Mark, { passage }: Scene, { dossier }: Context): boolean {
  if (mark.verdict?.status !== "contradicted" || !READ_BY_THEIR_WORDS.includes(mark.kind)) return false;
  const isLong = passage.between(passage.ownFrom, passage.text.length).length > LONG_SENTENCE_CHARS;
  const isInvented =
    (mark.kind === "fixed_version" || mark.kind === "range") && !dossier.sighting(bare(mark.said?.words ?? ""));
  return isLong && !isInvented && !/(?:@[^@]{0,25}|:)$/.test(passage.before(mark));
}

/** In "2.8% against 1.4%" the second figure is another flaw's, though no word says whose. */
function besideTheRightOne(marks: readonly Mark[], { pool, question }: Context): Mark[] {
  return marks.map((mark) => {
    const { said, verdict } = mark;
    if (!said || !verdict || verdict.status === "supported") return mark;
    const hasRightOne = marks.some(
      (other) => other.verdict?.status === "supported" && other.said && isWithin(other.said.of, said.of),
    );
    const fitsAnother =
      hasRightOne && pool.some((flaw) => !said.of.flaws.includes(flaw) && said.test(flaw)?.status === "supported");
    // "Your scanner says 9.8, but NVD gives 10.0."
    const isQuoted = hasRightOne && question.values.has(said.words);
    return fitsAnother || isQuoted ? unchecked(mark, mark.kind) : mark;
  });
}
