/** A record has scores by several authors and in several versions of CVSS. */
import type { Score } from "../../core/score.ts";
import type { Flaw } from "../evidence/flaw.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, holds } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Finding, SILENT } from "./mark.ts";
import { SEVERITY_WORD } from "./measure.ts";

/** Which of a record's scores is meant. */
export interface Qualifier {
  /** "3", or "3.1". */
  scale: string | undefined;
  author: "nvd" | "cisa" | undefined;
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
  const byAuthor = onScale.filter(({ source }) => author && source.toLowerCase().includes(author));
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

export function qualifierOf(place: Place, scores: readonly Token[], passage: Passage): Qualifier {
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
