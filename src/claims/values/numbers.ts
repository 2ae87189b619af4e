/** Tells a score from a probability or a version, which can all be written 0.9. */
import type { Scene } from "../subjects/scene.ts";
import { inDoubt, type Subject, sure } from "../subjects/subject.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, either, endsWith, startsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import type { Context } from "./mark.ts";

export type Measure = "cvss" | "epss" | "percentile" | "version" | "other";

export const SEVERITY_WORD = anyOf(
  "critical, high, medium, moderate, low, critic[oa]s?, alt[oa]s?, medi[oa]s?, moderad[oa]s?, baj[oa]s?",
);

const CUES: [Measure, string][] = [
  [
    "other",
    anyOf(
      "(?:exploitability|impact|temporal|environmental|risk)(?: sub-?score| score| rating), sub-?scores?, tls, sslv?, http, smb, oauth, saml, asvs, pci dss, section, seccion",
    ),
  ],
  ["percentile", anyOf("percentile?s?")],
  [
    "epss",
    `${anyOf("epss, probabilit(?:y|ies), likelihood, chance, odds, probabilidad(?:es)?")}(?: scores?| \\(scores?\\))?`,
  ],
  [
    "cvss",
    either(
      "¢",
      anyOf(
        "cvss\\w*, scor(?:e[sd]?|ing), rat(?:e[sd]|ings?), severity, puntu\\w+, nota, gravedad, severidad, califica\\w*, valora\\w*",
      ),
    ),
  ],
  [
    "version",
    either(
      "¶(?=:? ?$)",
      anyOf(
        "versions?, versiones, releases?, builds?, firmware, branch(?:es)?, ramas?, fix(?:e[sd])?, patch(?:e[sd])?, upgrad\\w+, updat\\w+, bump\\w*, pin\\w*",
        "affect\\w+, before, through, prior, installed, running, corregid\\w+, corrig\\w+, correccion, parche\\w*, actuali\\w+, afecta\\w*, anterior(?:es)?, instalad\\w+",
      ),
    ),
  ],
];
const CUE = new RegExp(CUES.map(([measure, words]) => `(?<${measure}>${words})`).join("|"), "g");

const UNIT = startsWith(
  `-? ?${anyOf("hours?, days?, weeks?, months?, years?, times, x, million, [kmg]b, points?, seconds?, horas?, dias?, semanas?, meses, anos, veces, puntos?, millones")}`,
);
const SCORE_AFTER = startsWith(
  "(?:/|out of|sobre) ?§(?! ?[a-z]{4})",
  `[(,/-]? ?(?:or |o )?${SEVERITY_WORD}`,
  `(?:\\(|,? ?(?:under|on|in|en|de|segun|con) (?:the |la escala )?)?(?:¢|cvss)`,
);
const SCORE_BEFORE = endsWith(`${SEVERITY_WORD}(?:,? (?:at|with|con)(?: an?| un)?| ?[(,:/-])?`, "(?:¢|cvss):?");
const SCORE_FORM = /^(?:\d[.,]\d|10[.,]0)$/;
const WHOLE_SCORE_BEFORE = endsWith(
  `(?:¢|cvss|${anyOf("scores?, scored, rated, rates it, puntuacion, puntua")})(?: (?:of|is|de|es|an?|un|full|perfect|maximum))*:?`,
);

/** Undefined where no word near the number tells. `lead` introduces the passage's list. */
export function measureOf(token: Token, passage: Passage, lead: string): Measure | undefined {
  const [before, after] = [passage.before(token), passage.after(token)];
  if (/^\d+(?:st|nd|rd|th)$/.test(token.text)) return /^percentile/.test(after) ? "percentile" : "other";
  const cues = cuesIn(before);
  const isProbability = token.form === "percent" || /^(?:0[.,]\d+|1(?:[.,]0+)?)$/.test(token.text);
  if (/percentile?s?(?: (?:of|is|rank|del?|es))*:?$/.test(before) || /^percentile(?! §| of)/.test(after)) {
    return /epss.*percentile?:$/.test(before) && /^\//.test(after) ? "epss" : "percentile";
  }
  if (/percentile?\)?: [§%] ?[/(]$/.test(before)) return "percentile";
  if (token.form === "percent")
    return /^(?:of|del?)\b(?! (?:probabilidad|exploitation|being|explotacion))/.test(after) ? "other" : "epss";
  if (
    /^[vr]\d\d?$/.test(token.text) ||
    UNIT.test(after) ||
    (/(?:\/|out of|sobre)$/.test(before) && /^10(?:[.,]0)?$/.test(token.text))
  )
    return "other";

  const cue = cues.at(-1);
  if (/^\d+$/.test(token.text)) {
    const isOutOfTen = /^(?:\/|out of|sobre) ?10\b(?! ?[a-z]{4})/.test(passage.text.slice(token.end).trimStart());
    const isScore =
      Number(token.text) <= 10 &&
      (isOutOfTen ? cue === "cvss" || /¢|cvss/.test(after) : WHOLE_SCORE_BEFORE.test(before));
    return isScore && cue !== "epss" && cue !== "other" ? "cvss" : undefined;
  }
  if (isProbability && cues.includes("epss") && cue !== "version" && (cue === "epss" || !SCORE_FORM.test(token.text)))
    return "epss";
  if (isProbability && /\bepss:?$/.test(lead)) return "epss";
  if (/^0[.,]\d{3,5}$/.test(token.text) && cue !== "version") return "epss";
  if (/epss.*%/.test(passage.label) && /^[\d.,]+$/.test(token.text)) return "epss";
  if (
    cue === "other" &&
    passage.clauseBefore(token).length < 40 &&
    new RegExp(`${CUES[0]?.[1]}(?: of| de| is)?$`).test(before)
  )
    return "other";
  if (!SCORE_FORM.test(token.text)) return token.text.includes(",") ? "other" : "version";
  if (SCORE_AFTER.test(after) || SCORE_BEFORE.test(before) || token.text.includes(",")) return "cvss";
  return cuesIn(passage.clauseBefore(token) || passage.label).findLast((one) => one === "cvss" || one === "version");
}

/** The last word of the passage that speaks of scores or of versions, however far before the number. */
export function distantMeasureOf(token: Token, passage: Passage): Measure | undefined {
  return cuesIn(passage.before(token)).findLast((one) => one === "cvss" || one === "version");
}

function cuesIn(text: string): (Measure | undefined)[] {
  return [...text.matchAll(CUE)].map(({ groups = {} }) => CUES.find(([name]) => groups[name] !== undefined)?.[0]);
}

export type Precision = "exact" | "about" | "above" | "below" | "denied";

const PRECISIONS = Object.entries({
  denied: anyOf(
    "not(?: an?| the)?, rather than, instead of, no(?: un| el)?, en vez de, initially \\w+, originally \\w+",
  ),
  about: either(
    "[~≈]",
    anyOf(
      "about, around, roughly, approx\\w*\\.?, nearly, almost, close to, near, some, just (?:under|over|above|below|shy of), barely, essentially, practically, effectively, a (?:little|bit) (?:over|under)",
      "casi, cerca(?:n[oa]s?)?, alrededor, rond\\w+, torno, aprox\\w*\\.?, unos, apenas, roza\\w*, practicamente, (?:poco|algo) (?:mas|menos), proxim[oa]",
    ),
  ),
  above: either(
    ">=?|≥",
    anyOf(
      "above, over, (?:more|higher|greater) than, exceed\\w*, at least, between, from, superior(?:es)?, encima, mas, supera\\w*, entre, al menos",
    ),
  ),
  below: either(
    "<=?|≤",
    "\\b(?:between|entre|from) (?:el |un )?[§%] ?(?:and|y|to)",
    "[§%] ?[-–]",
    anyOf(
      "below, under, (?:less|lower) than, at most, up to, inferior(?:es)?, debajo, menos, menor(?:es)?, no (?:llega|pasa|supera)n?, hasta",
    ),
  ),
} satisfies Partial<Record<Precision, string>>).map(
  ([precision, words]) => [precision as Precision, endsWith(`${words}(?: (?:an?|the|el|un|al?|del?|que))*`)] as const,
);

export function precisionOf(place: Place, passage: Passage): Precision {
  const [before, after] = [passage.before(place), passage.after(place)];
  if (/^(?:\+|(?:or|and|o) (?:up|more|higher|above|mas|superior))|^[-–] ?[§%]/.test(after)) return "above";
  if (/^(?:(?:or|and|o) (?:less|lower|below|menos|inferior)|at most|como (?:mucho|maximo))/.test(after)) return "below";
  const matches = PRECISIONS.map(([precision, pattern]) => ({ precision, at: before.search(pattern) })).filter(
    ({ at }) => at >= 0,
  );
  const precision = matches.sort((a, b) => a.at - b.at)[0]?.precision ?? "exact";
  return precision === "above" && /\bfrom$/.test(before) && !/^to\b/.test(after) ? "exact" : precision;
}

export function numberOf({ text }: Token): number {
  return Number.parseFloat(text.replace(",", "."));
}

const PRONOUN = /^ *(?:its?|su|tiene)\b/;
const EXTREME =
  /\b(?:largest|biggest|highest|lowest|worst|top|tops|peaks?|max\w*|mayor|menor|mas (?:alt|baj)[oa])\b[^;§%]*$/;

/** Several values of one measure for several flaws are not each said of all: they go in order, or nothing tells how. */
export function subjectOfOneAmong(token: Token, peers: readonly Token[], scene: Scene, { pool }: Context): Subject {
  const subject = scene.subjectAt(token);
  const isExtreme = EXTREME.test(scene.passage.before(token)) && pool.length > 1;
  if (isExtreme && !(subject.isNamed && subject.flaws.length === 1) && !PRONOUN.test(scene.passage.masked))
    return inDoubt(subject, { flaws: pool });
  if (subject.flaws.length < 2) return subject;
  const alike = peers.filter((peer) => scene.subjectAt(peer) === subject);
  if (alike.length < 2) return subject;
  const isInOrder = alike.length === subject.flaws.length && /respectiv/.test(scene.passage.text);
  return isInOrder
    ? sure(subject.flaws.slice(alike.indexOf(token)).slice(0, 1))
    : { ...inDoubt(subject), isNamed: subject.isNamed };
}
