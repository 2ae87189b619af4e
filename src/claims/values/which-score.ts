/** A record has scores by several authors and in several versions of CVSS. */
import type { Score } from "../../core/score.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, endsWith, holds } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Finding, SILENT } from "./mark.ts";
import { SEVERITY_WORD } from "./measure.ts";

/** Which of a record's scores is meant. */
export interface Qualifier {
  /** "3", or "3.1". */
  scale: string | undefined;
  /** "other" is anyone but NVD and CISA, such as the vendor. */
  author: "nvd" | "cisa" | "other" | undefined;
  /** The passage speaks of an older score, without tying it to this value. */
  mayBeOld: boolean;
}

export function findAmongScores(flaw: Flaw, qualifier: Qualifier, isIt: (score: Score) => boolean): Finding {
  const { scores } = flaw;
  if (!scores) return SILENT;
  if (scores.length === 0) return agreesIf(false, "no CVSS score");
  const meant = scoresMeant(scores, qualifier);
  const match = meant.find(isIt);
  // With no version of CVSS named, a reader takes it for the headline's.
  const isOffScale =
    !qualifier.scale && !qualifier.mayBeOld && match?.version.charAt(0) !== scores[0]?.version.charAt(0);
  if (match) return isOffScale ? undefined : agreesIf(true, describeScore(match));
  // Somebody else may have scored it in that version of CVSS.
  if (meant.length === 0) return { status: "unsupported", recorded: scores.map(describeScore).join("; ") };
  return agreesIf(false, meant.map(describeScore).join("; "));
}

export function scoresMeant(scores: readonly Score[], { scale, author, mayBeOld }: Qualifier): readonly Score[] {
  const current = scores.filter(({ version }) => mayBeOld || !version.startsWith("2"));
  const onScale = scale
    ? scores.filter(({ version }) => version.startsWith(scale))
    : current.length > 0
      ? current
      : scores;
  // People say "NVD" of any score on NVD's page, so the author counts only where it has given one.
  const byAuthor = onScale.filter(
    ({ source }) => author === (/^(nvd|cisa)/.exec(source.toLowerCase())?.[1] ?? "other"),
  );
  return byAuthor.length > 0 ? byAuthor : onScale;
}

export function describeScore({ score, severity, version, source }: Score): string {
  return `${score.toFixed(1)} ${severity} in CVSS ${version}, by ${source}`;
}

const SCALE_FOLLOWS = new RegExp(
  `^(?:/ ?§|(?:out of|sobre) §)?[ ,(]*(?:${SEVERITY_WORD}[ ,)]*)?(?:§[ ,)]*)?(?:(?:under|on|in|using|with|en|de|con|segun|bajo|scored|the|la|escala|older?|legacy|cvss|version) ?|\\(){0,6}$`,
);
const AUTHOR = /\b(nvd|nist|cisa)\b/g;
const OTHER_AUTHOR = holds(
  anyOf("vendor, cna, issuer, others?, another, fabricante, emisor, while, whereas, but, and, y, pero, mientras, kev"),
  ";",
);

export function qualifierOf(place: Place, scores: readonly Token[], { passage, setting }: Scene): Qualifier {
  const row = passage.ownFrom > 0 ? setting.beside : [];
  const scaleOfRow = row.find((cell) => SCALE_CELL.test(cell.text))?.text.replace(/^.*:/, "");
  const scale = scaleOf(place, scores, passage)?.text ?? scaleOfRow;
  const authorOfRow = AUTHOR_CELL.test(row[0]?.label ?? "")
    ? (/nvd|cisa/.exec(row[0]?.text ?? "")?.[0] ?? "other")
    : undefined;
  const author = authorOf(place, passage) ?? authorOfRow;
  const namesVersion2 = passage.tokens.some(({ form, text }) => form === "scale" && /(?<!\.)2/.test(text));
  return {
    scale: scale && /\d(?:\.[01])?/.exec(scale)?.[0],
    author: author === "nist" ? "nvd" : (author as Qualifier["author"]),
    mayBeOld: namesVersion2 || /\b(?:old|legacy|antigu)/.test(passage.text),
  };
}

const SCALE_CELL = /^(?:cvss )?(?:version|scale|escala)(?: de cvss)?: +(?:cvss )?v?(?:[234]|[24]\.0|3\.[01]) *$/;
const AUTHOR_CELL = /^(?:scorer|source|scored by|author|fuente|autor)/;

/** The version of CVSS that follows the score, or else one before it that no other score has taken. */
function scaleOf(place: Place, scores: readonly Token[], passage: Passage): Token | undefined {
  const scales = passage.tokens.filter(({ form }) => form === "scale");
  const follows = (value: Place, scale: Token): boolean => {
    const gap = passage.between(value.end, scale.start);
    const opensNext = gap.endsWith(",") && /^(?:\w+ ){0,3}§/.test(passage.after(scale));
    return scale.start >= value.end && SCALE_FOLLOWS.test(gap) && !opensNext;
  };
  const earlier = scales.findLast(({ end }) => end <= place.start);
  const takes = (other: Token, scale: Token): boolean =>
    follows(other, scale) ||
    (other.start > scale.start && other.end < place.start && !/^[(,]?$/.test(passage.between(other.end, place.start)));
  return (
    scales.find((one) => follows(place, one)) ??
    (earlier && !scores.some((other) => takes(other, earlier)) ? earlier : undefined)
  );
}

const CREDITED =
  /^(?:\(|(?:\([^)]*\) )?(?:by|from|per|segun|de) (?:the |el |la )?)(?:(nvd|nist|cisa)\b|(?:issuing )?(?:cna|vendor|fabricante))/;
const OTHER_SCORES = endsWith(
  `(?:${anyOf("vendor, cna, issuer, github(?: advisory)?, fabricante")}(?:'s)?(?: \\w+){0,4}|\\bown (?:score|rating)(?: \\w+)?)`,
);

function authorOf(place: Place, passage: Passage): string | undefined {
  const [credit, credited] = CREDITED.exec(passage.after(place)) ?? [];
  if (credit) return credited ?? "other";
  const before = passage.before(place);
  const named = [...before.matchAll(AUTHOR)].at(-1);
  const since = before.slice(named?.index);
  if (named && !/[(§]|\b(?:says|dice)\b/.test(since) && !OTHER_AUTHOR.test(since)) return named[1];
  return OTHER_SCORES.test(passage.clauseBefore(place)) ? "other" : undefined;
}
