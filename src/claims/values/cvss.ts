import type { Score, Severity } from "../../core/score.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import { inDoubt } from "../subjects/subject.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, endsWith, holds, startsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, unchecked } from "./mark.ts";
import { numberOf, precisionOf, SEVERITY_WORD, subjectOfOneAmong } from "./numbers.ts";

/** Which of a record's scores is meant. */
interface Qualifier {
  /** "3", or "3.1". */
  scale: string | undefined;
  author: "nvd" | "cisa" | undefined;
  /** The passage speaks of an older score, without tying it to this value. */
  mayBeOld: boolean;
}

export function scoreMarks(scene: Scene, tokens: readonly Token[], context: Context): Mark[] {
  const { passage } = scene;
  const exact = tokens.filter((token) => precisionOf(token, passage) === "exact");
  return tokens.map((token) => {
    const precision = precisionOf(token, passage);
    if (!["exact", "about"].includes(precision) || passage.isSupposed(token) || IN_GENERAL.test(passage.after(token))) {
      return unchecked(token, "cvss");
    }
    const qualifier = qualifierOf(token, tokens, passage);
    const isIt = ({ score }: Score): boolean =>
      Math.abs(score - numberOf(token)) < (precision === "about" ? 0.5 : 0.01);
    const test = (flaw: Flaw): Finding => findAmongScores(flaw, qualifier, isIt);
    return judged(
      {
        ...token,
        kind: "cvss",
        subject: subjectOfOneAmong(token, exact, scene, context),
        test,
        words: String(numberOf(token)),
      },
      scene,
      context,
    );
  });
}

const IN_GENERAL = startsWith("(?:is|es) (?:the|el|la) (?:maxim|highest possible|top)");

function findAmongScores(flaw: Flaw, qualifier: Qualifier, isIt: (score: Score) => boolean): Finding {
  const { scores } = flaw;
  if (!scores) return SILENT;
  if (scores.length === 0) return agreesIf(false, "no CVSS score");
  const meant = scoresMeant(scores, qualifier);
  const match = meant.find(isIt);
  if (match) return agreesIf(true, describe(match));
  // Somebody else may have scored it in that version of CVSS.
  if (meant.length === 0) return { status: "unsupported", recorded: scores.map(describe).join("; ") };
  return agreesIf(false, meant.map(describe).join("; "));
}

function scoresMeant(scores: readonly Score[], { scale, author, mayBeOld }: Qualifier): readonly Score[] {
  const current = scores.filter(({ version }) => mayBeOld || !version.startsWith("2"));
  const onScale = scale
    ? scores.filter(({ version }) => version.startsWith(scale))
    : current.length > 0
      ? current
      : scores;
  // People say "NVD" of any score on NVD's page, so the author counts only where it has given one.
  const byAuthor = onScale.filter(({ source }) => author && source.toLowerCase().includes(author));
  return byAuthor.length > 0 ? byAuthor : onScale;
}

function describe({ score, severity, version, source }: Score): string {
  return `${score.toFixed(1)} ${severity} in CVSS ${version}, by ${source}`;
}

const SCALE_FOLLOWS = new RegExp(
  `^(?:/ ?§|(?:out of|sobre) §)?[ ,(]*(?:${SEVERITY_WORD}[ ,)]*)?(?:§[ ,)]*)?(?:(?:under|on|in|using|with|en|de|con|segun|bajo|scored|the|la|escala|older?|legacy|cvss) ?|\\()*$`,
);
const AUTHOR = /\b(nvd|nist|cisa)\b/g;
const OTHER_AUTHOR = holds(
  anyOf("vendor, cna, issuer, others?, another, fabricante, emisor, while, whereas, but, and, y, pero, mientras, kev"),
  ";",
);

function qualifierOf(place: Place, scores: readonly Token[], passage: Passage): Qualifier {
  const scales = passage.tokens.filter(({ form }) => form === "scale");
  const follows = (value: Place, scale: Token): boolean =>
    scale.start >= value.end &&
    SCALE_FOLLOWS.test(passage.between(value.end, scale.start)) &&
    !(/,$/.test(passage.between(value.end, scale.start)) && /^(?:\w+ ){0,3}§/.test(passage.after(scale)));
  const earlier = scales.findLast(({ end }) => end <= place.start);
  const isFree =
    earlier &&
    !scores.some(
      (other) =>
        follows(other, earlier) ||
        (other.start > earlier.start &&
          other.end < place.start &&
          !/^[(,]?$/.test(passage.between(other.end, place.start))),
    );
  const scale = scales.find((one) => follows(place, one)) ?? (isFree ? earlier : undefined);

  const before = passage.before(place);
  const named = [...before.matchAll(AUTHOR)].at(-1);
  const isOwn =
    named &&
    !/\(|\b(?:says|dice)\b/.test(before.slice(named.index)) &&
    !OTHER_AUTHOR.test(before.slice(named.index).replace(/^cisa/, "")) &&
    !before.slice(named.index).includes("§");
  const credited = /^(?:\(|(?:\([^)]*\) )?(?:by|from|per|segun|de) )(nvd|nist|cisa)\b/.exec(passage.after(place))?.[1];
  const author = credited ?? (isOwn ? named[1] : undefined);
  return {
    scale: scale && /\d(?:\.[01])?/.exec(scale.text)?.[0],
    author: author === undefined ? undefined : author === "cisa" ? "cisa" : "nvd",
    mayBeOld: scales.some(({ text }) => /(?<!\.)2/.test(text)) || /\b(?:old|legacy|antigu)/.test(passage.text),
  };
}

const SEVERITIES: [RegExp, Severity][] = [
  [/^c/, "CRITICAL"],
  [/^(?:h|a)/, "HIGH"],
  [/^m/, "MEDIUM"],
  [/^(?:l|b)/, "LOW"],
];
const SEVERITY = new RegExp(SEVERITY_WORD, "g");
const RATING = anyOf(
  "severity, severities, rat(?:e[sd]|ings?), classif\\w+, scor\\w+, cvss, gravedad, severidad, criticidad, calific\\w+, clasific\\w+, puntu\\w+, nivel",
);
const FLAW_NOUN = anyOf(
  "severity, rated, rating, bugs?, flaws?, issues?, vulnerabilit(?:y|ies), advisor(?:y|ies), findings?, cves?, rce, ones?",
);
const RATED_BEFORE = endsWith(
  `(?:${RATING}|¢)(?: ?[:(]| (?:it|them|this|both|is|as|of|only|an?|de|es|como|la|lo|@))*`,
  anyOf("(?:vulnerabilidad(?:es)?|fallos?|avisos?|hallazgos?)"),
);
const RATED_AFTER = startsWith(`-? ?${FLAW_NOUN}`);
/** "High" is also said of these. */
const OF_SOMETHING_ELSE = anyOf(
  "epss, probabilit\\w+, likelihood, chance, odds, complexity, priority, impact, privileges?, risk, urgency, confidence, confidentiality, integrity, availability, exposure, effort, value, level",
  "probabilidad, complejidad, prioridad, impacto, privilegios, riesgo, urgencia, confianza, disponibilidad, confidencialidad, integridad, exposicion, debian, ubuntu",
);
const ELSE_BEFORE = endsWith(`${OF_SOMETHING_ELSE}(?:(?!${RATING})[^,;§@]){0,30}`);
const ELSE_AFTER = startsWith(
  `-? ?(?:\\w+ )?${OF_SOMETHING_ELSE}`,
  anyOf("enough, (?:or|and|o|y) (?:above|higher|superior), ¢, cvss"),
);

export function severityMarks(scene: Scene, scores: readonly Token[], context: Context): Mark[] {
  const { passage } = scene;
  const words = passage.find(SEVERITY).filter((word) => isSeverity(word, scoreBeside(word, scores, passage), passage));
  return words.map((word) => {
    const isDenied =
      /(?:\b(?:not|than|no es|ni|no)|n't)(?: an?)?$/.test(passage.before(word)) ||
      /\b(?:none|nothing|neither|ningun[oa]?|nada)\b/.test(passage.clauseBefore(word));
    // "The critical one" tells which flaw is meant, and "a fairly moderate 8.1" is an opinion.
    const isLoose =
      /\b(?:the|el|los|las|\w+ly|quite|bastante)$/.test(passage.before(word)) &&
      context.pool.length + Number(/ly$/.test(passage.before(word))) > 1 &&
      !/only$/.test(passage.before(word));
    if (isDenied || isLoose || passage.isSupposed(word)) return unchecked(word, "severity");
    const severity = SEVERITIES.find(([start]) => start.test(word.text))?.[1];
    const score = scoreBeside(word, scores, passage);
    const qualifier = qualifierOf(score ?? word, scores, passage);
    const test = (flaw: Flaw): Finding => {
      const beside = flaw.scores?.filter((one) => score && one.score === numberOf(score)) ?? [];
      const meant = beside.length > 0 ? scoresMeant(beside, qualifier) : [];
      if (meant.length > 0)
        return agreesIf(
          meant.some((one) => one.severity === severity),
          meant.map(describe).join("; "),
        );
      if (flaw.rating && (flaw.rating === severity || !flaw.scores?.length))
        return agreesIf(flaw.rating === severity, flaw.rating);
      const finding =
        flaw.scores?.length === 0 ? SILENT : findAmongScores(flaw, qualifier, (one) => one.severity === severity);
      // A vendor's own rating is given in words.
      return finding?.status !== "supported" &&
        flaw.description.toLowerCase().includes(`severity: ${severity?.toLowerCase()}`)
        ? undefined
        : finding;
    };
    const subject = score ? subjectOfOneAmong(score, scores, scene, context) : scene.subjectAt(word);
    const isShared =
      subject.flaws.length > 1 && words.some((other) => other !== word && scene.subjectAt(other) === subject);
    // "Two are critical" is said of flaws that it does not name.
    const isCounted =
      COUNTED.test(passage.clauseBefore(word)) &&
      !scene.references.some(({ by, end }) => by === "pointer" && end <= word.start);
    return judged(
      {
        ...word,
        kind: "severity",
        subject:
          isCounted && context.pool.length > 1
            ? inDoubt({ flaws: context.pool })
            : isShared
              ? inDoubt(subject)
              : subject,
        test,
        words: word.text,
      },
      scene,
      context,
    );
  });
}

const COUNTED = holds(
  anyOf("one, two, three, four, five, several, some, most, un[oa], dos, tres, cuatro, cinco, vari[oa]s"),
  "§",
);

function scoreBeside(word: Place, scores: readonly Token[], passage: Passage): Token | undefined {
  const gapTo = (score: Token): string =>
    score.start < word.start ? passage.between(score.end, word.start) : passage.between(word.end, score.start);
  const beside =
    /^(?:\/ ?§)?[ (),:/-]*(?:(?:at|with|con|un|an?|or|o|which is|¢|cvss|on|under|en|severity|rated)[ (),:]*)*$/;
  return scores.filter((score) => beside.test(gapTo(score))).sort((a, b) => gapTo(a).length - gapTo(b).length)[0];
}

function isSeverity(word: Place & { text: string }, score: Token | undefined, passage: Passage): boolean {
  const [before, after] = [passage.before(word), passage.after(word)];
  if (ELSE_BEFORE.test(before) && !(score && score.end <= word.start)) return false;
  if (score) return !/^bajo$/.test(word.text) || !/^(?:¢|cvss|la|el)/.test(after);
  if (
    ELSE_AFTER.test(after) ||
    (/\b(?:muy|mas|very|too|so|as|tan|por|a la|de)$/.test(before) && !RATED_BEFORE.test(before))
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
