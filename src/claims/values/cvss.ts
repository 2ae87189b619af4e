import type { Score } from "../../core/score.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import { startsWith } from "../text/pattern.ts";
import { VECTOR } from "../text/plain.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, unchecked } from "./mark.ts";
import { numberOf, precisionOf } from "./precision.ts";
import { subjectOfOneAmong } from "./several.ts";
import { findAmongScores, qualifierOf } from "./which-score.ts";

export function scoreMarks(scene: Scene, tokens: readonly Token[], context: Context): Mark[] {
  const { passage } = scene;
  const exact = tokens.filter((token) => precisionOf(token, passage) === "exact");
  return tokens.map((token) => {
    const precision = precisionOf(token, passage);
    if (!["exact", "about"].includes(precision) || passage.isSupposed(token) || IN_GENERAL.test(passage.after(token))) {
      return unchecked(token, "cvss");
    }
    const qualifier = qualifierOf(token, tokens, scene);
    const isIt = ({ score }: Score): boolean =>
      Math.abs(score - numberOf(token)) < (precision === "about" ? 0.5 : 0.01);
    const test = (flaw: Flaw): Finding => {
      const finding = findAmongScores(flaw, qualifier, isIt);
      // Among several scores, it may have been tied to the wrong author or version.
      const isMisplaced =
        finding?.status === "contradicted" &&
        (tokens.length > 1 || qualifier.author === "other" || (passage.ownFrom > 0 && !qualifier.scale)) &&
        flaw.scores?.some(isIt);
      return isMisplaced ? { ...finding, status: "unsupported" } : finding;
    };
    const subject = subjectOfOneAmong(token, exact, scene, context);
    return judged({ ...token, kind: "cvss", subject, test, words: String(numberOf(token)) }, scene, context);
  });
}

const IN_GENERAL = startsWith("(?:is|es) (?:the|el|la) (?:maxim|highest possible|top)");

export function vectorMarks(scene: Scene, context: Context): Mark[] {
  return [...scene.passage.written.matchAll(VECTOR)].map(({ 0: written, index: start }) => {
    const words = written.toLowerCase();
    const test = ({ scores }: Flaw): Finding => {
      const vectors = scores?.map(({ vector }) => vector).filter(Boolean) ?? [];
      const match = vectors.find((vector) => vector.toLowerCase().includes(words));
      return vectors.length > 0 ? agreesIf(match !== undefined, match ?? vectors[0] ?? "") : SILENT;
    };
    const place = { start, end: start + written.length };
    return judged({ ...place, kind: "cvss", subject: scene.subjectAt(place), test, words }, scene, context);
  });
}
