import type { Score, Severity } from "../../core/score.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import { inDoubt, type Subject } from "../subjects/subject.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, endsWith, holds, startsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, unchecked } from "./mark.ts";
import { SEVERITY_WORD } from "./measure.ts";
import { numberOf } from "./precision.ts";
import { subjectOfOneAmong } from "./several.ts";
import { describeScore, findAmongScores, type Qualifier, qualifierOf, scoresMeant } from "./which-score.ts";

const SEVERITIES: [RegExp, Severity][] = [
  [/^c/, "CRITICAL"],
  [/^(?:h|a)/, "HIGH"],
  [/^m/, "MEDIUM"],
  [/^(?:l|b)/, "LOW"],
];
const SEVERITY = new RegExp(SEVERITY_WORD, "g");
const RATING = anyOf(
  "severity, severities, rat(?:e[sd]|ings?), classif\\w+, scor\\w+, cvss",
  "gravedad, severidad, criticidad, calific\\w+, clasific\\w+, puntu\\w+, nivel",
);
const FLAW_NOUN = anyOf(
  "severity, rated, rating, bugs?, flaws?, issues?, vulnerabilit(?:y|ies)",
  "advisor(?:y|ies), findings?, cves?, rce, ones?",
);
const RATED_BEFORE = endsWith(
  `(?:${RATING}|¢)(?: ?[:(]| (?:it|them|this|both|is|as|of|only|an?|de|es|como|la|lo|@)){0,6}`,
  anyOf("(?:vulnerabilidad(?:es)?|fallos?|avisos?|hallazgos?)"),
);
const RATED_AFTER = startsWith(`-? ?${FLAW_NOUN}`);
/** "High" is also said of these. */
const OF_SOMETHING_ELSE = anyOf(
  "epss, probabilit\\w+, likelihood, chance, odds, complexity, priority, impact, privileges?",
  "risk, urgency, confidence, confidentiality, integrity, availability, exposure, effort, value, level",
  "probabilidad, complejidad, prioridad, impacto, privilegios, riesgo, urgencia",
  "confianza, disponibilidad, confidencialidad, integridad, exposicion, debian, ubuntu",
);
const ELSE_BEFORE = endsWith(`${OF_SOMETHING_ELSE}(?:(?!${RATING})[^,;§@]){0,30}`);
const ELSE_AFTER = startsWith(
  `-? ?(?:\\w+ )?${OF_SOMETHING_ELSE}`,
  anyOf("enough, (?:or|and|o|y) (?:above|higher|superior), ¢, cvss"),
);

const DENIED = endsWith(
  `(?:${anyOf("not, than, no es, ni, no, short of, threshold (?:for|of), below, debajo de, llega a")}|n't)(?: an?)?`,
);
const OF_NONE = holds(anyOf("none, nothing, neither, ningun[oa]?, nada"));
const OPINION = endsWith(anyOf("(?!only)\\w+ly, quite, bastante"));
const POINTING = endsWith(anyOf("the, el, los, las"));

export function severityMarks(scene: Scene, scores: readonly Token[], context: Context): Mark[] {
  const { passage } = scene;
  const words = passage.find(SEVERITY).filter((word) => isSeverity(word, scoreBeside(word, scores, passage), passage));
  return words.map((word) => {
    const before = passage.before(word);
    const isDenied = DENIED.test(before) || OF_NONE.test(passage.clauseBefore(word));
    // "The critical one" tells which flaw is meant, and "a fairly moderate 8.1" is an opinion.
    const isLoose = OPINION.test(before) || (POINTING.test(before) && context.pool.length > 1);
    if (isDenied || isLoose || passage.isSupposed(word)) return unchecked(word, "severity");
    const severity = SEVERITIES.find(([start]) => start.test(word.text))?.[1];
    const score = scoreBeside(word, scores, passage);
    const qualifier = qualifierOf(score ?? word, scores, scene);
    const test = (flaw: Flaw): Finding => findSeverity(flaw, severity, score && numberOf(score), qualifier);
    const said = score ? subjectOfOneAmong(score, scores, scene, context) : scene.subjectAt(word);
    const subject = narrowedDown(said, word, words, scene, context);
    return judged({ ...word, kind: "severity", subject, test, words: word.text }, scene, context);
  });
}

/** "Two are critical" is said of flaws that it does not name, and "High and Medium" of some each. */
function narrowedDown(
  subject: Subject,
  word: Place,
  words: readonly Place[],
  scene: Scene,
  { pool }: Context,
): Subject {
  const isPointedAt = scene.references.some(({ by, end }) => by === "pointer" && end <= word.start);
  if (pool.length > 1 && !isPointedAt && COUNTED.test(scene.passage.clauseBefore(word)))
    return inDoubt({ flaws: pool });
  const isShared =
    subject.flaws.length > 1 && words.some((other) => other !== word && scene.subjectAt(other) === subject);
  return isShared ? inDoubt(subject) : subject;
}

/** Beside a score, it must be that score's rating. */
function findSeverity(
  flaw: Flaw,
  severity: Severity | undefined,
  figure: number | undefined,
  qualifier: Qualifier,
): Finding {
  const isIt = (score: Score): boolean => score.severity === severity;
  const beside = scoresMeant(flaw.scores?.filter(({ score }) => score === figure) ?? [], qualifier);
  if (beside.length > 0) return agreesIf(beside.some(isIt), beside.map(describeScore).join("; "));
  const { rating, scores, description } = flaw;
  if (rating && (rating === severity || !scores?.length)) return agreesIf(rating === severity, rating);
  const finding = scores?.length === 0 ? SILENT : findAmongScores(flaw, qualifier, isIt);
  // With no scorer named, a reader takes it for the headline's.
  const isOffHeadline =
    finding?.status === "supported" && rating !== undefined && !qualifier.scale && !qualifier.author;
  if (isOffHeadline) return undefined;
  const isVendors = description.toUpperCase().includes(`SEVERITY: ${severity}`);
  return isVendors && finding?.status !== "supported" ? undefined : finding;
}

const COUNTED = holds(
  anyOf("one, two, three, four, five, several, some, most, un[oa], dos, tres, cuatro, cinco, vari[oa]s"),
  "§",
);

function scoreBeside(word: Place, scores: readonly Token[], passage: Passage): Token | undefined {
  const gapTo = (score: Token): string =>
    score.start < word.start ? passage.between(score.end, word.start) : passage.between(word.end, score.start);
  const beside =
    /^(?:\/ ?§)?[ (),:/-]*(?:(?:at|with|con|un|an?|or|o|which is|¢|cvss|on|under|en|severity|rated)[ (),:]*){0,6}$/;
  return scores.filter((score) => beside.test(gapTo(score))).sort((a, b) => gapTo(a).length - gapTo(b).length)[0];
}

function isSeverity(word: Place & { text: string }, score: Token | undefined, passage: Passage): boolean {
  const [before, after] = [passage.before(word), passage.after(word)];
  if (ELSE_BEFORE.test(before) && !(score && score.end <= word.start)) return false;
  if (/\b(?:mas|menos|muy)$/.test(before)) return false;
  if (score) return !/^bajo$/.test(word.text) || !/^(?:¢|cvss|la|el)/.test(after);
  if (
    ELSE_AFTER.test(after) ||
    (/\b(?:very|too|so|(?<!it )as|tan|por|a la|de)$/.test(before) && !RATED_BEFORE.test(before))
  )
    return false;
  const isCapitalised =
    /^\p{Lu}/u.test(passage.written.charAt(word.start)) && (before !== "" || /^(?:[,.:]|$)/.test(after));
  const isPredicate =
    /^crit/.test(word.text) &&
    /(?:\b(?:is|are|es|son|it's|as|como|an?|both|all)|[(:,])$/.test(before) &&
    !/^(?:to|that|for|para|que|infra|system|asset|server|service)/.test(after);
  return RATED_BEFORE.test(before) || RATED_AFTER.test(after) || isCapitalised || isPredicate;
}
