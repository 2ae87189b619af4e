/** Tells a score from a probability or a version, which can all be written 0.9. */
import type { Scene } from "../subjects/scene.ts";
import type { Passage } from "../text/passage.ts";
import { anyOf, cueReader, either, endsWith, startsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import type { Context } from "./mark.ts";
import { numberOf } from "./precision.ts";

export type Measure = "cvss" | "epss" | "percentile" | "version" | "other";

export const SEVERITY_WORD = anyOf(
  "critical, high, medium, moderate, low, critic[oa]s?, alt[oa]s?, medi[oa]s?, moderad[oa]s?, baj[oa]s?",
);

const OTHER_MEASURE = anyOf(
  "(?:exploitability|impact|temporal|environmental|risk)(?: sub-?score| score| rating), sub-?scores?",
  "tls, sslv?, http, smb, oauth, saml, asvs, pci dss, section, seccion",
);
const cuesIn = cueReader<Measure>({
  other: OTHER_MEASURE,
  percentile: anyOf("percentile?s?"),
  epss: `${anyOf("epss, probabilit(?:y|ies), likelihood, chance, odds, probabilidad(?:es)?")}(?: scores?| \\(scores?\\))?`,
  cvss: either(
    "¢",
    anyOf(
      "cvss\\w*, scor(?:e[sd]?|ing), rat(?:e[sd]|ings?), severity",
      "puntu\\w+, nota, gravedad, severidad, califica\\w*, valora\\w*",
    ),
  ),
  version: either(
    "¶(?=:? ?$)",
    anyOf(
      "versions?, releases?, builds?, firmware, branch(?:es)?, fix(?:e[sd])?, patch(?:e[sd])?, upgrad\\w+, updat\\w+",
      "bump\\w*, pin\\w*, affect\\w+, before, through, prior, installed, running",
      "versiones, ramas?, corregid\\w+, corrig\\w+, correccion, parche\\w*",
      "actuali\\w+, afecta\\w*, anterior(?:es)?, instalad\\w+",
    ),
  ),
});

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
  `(?:¢|cvss|${anyOf("scores?, scored, rated, rates it, puntuacion, puntua")})(?: (?:of|is|de|es|an?|un|full|perfect|maximum)){0,6}:?`,
);

const OTHER_BEFORE = endsWith(`${OTHER_MEASURE}(?: of| de| is)?`);
const SHARE_OF_THINGS = startsWith(
  "of them\\b",
  "(?:of|de)(?: (?:all|the|our|your|los|las|sus|tus|todos)){0,6}(?! p\\w+ilidades)(?: [a-z-]+)? [a-z]+s\\b",
);

/** Undefined where no word near the number tells. */
export function measureOf(token: Token, scene: Scene): Measure | undefined {
  const { text } = token;
  const { passage } = scene;
  const [before, after] = [passage.before(token), passage.after(token)];
  if (isPercentile(before, after)) return "percentile";
  if (token.form === "percent") return SHARE_OF_THINGS.test(after) ? "other" : "epss";
  const isTopOfScale = /(?:\/|out of|sobre)$/.test(before) && /^10(?:[.,]0)?$/.test(text);
  if (isTopOfScale || /^(?:[vr]\d\d?|\d+(?:st|nd|rd|th))$/.test(text) || UNIT.test(after) || OTHER_BEFORE.test(before))
    return "other";
  if (/^\d{3,}$/.test(text) && /\b(?:build|compilacion)$/.test(before) && !/§ build$/.test(before)) return "version";
  if (/^\d+$/.test(text)) return isWholeScore(token, passage) ? "cvss" : undefined;
  if (isProbability(token, scene)) return "epss";
  if (!SCORE_FORM.test(text)) return text.includes(",") ? "other" : "version";
  if (SCORE_AFTER.test(after) || SCORE_BEFORE.test(before) || text.includes(",")) return "cvss";
  return scoreOrVersion(passage.clauseBefore(token) || passage.label);
}

function isPercentile(before: string, after: string): boolean {
  // Under "EPSS / percentile", the first figure is the score.
  if (/percentile?s?(?: (?:of|is|rank|del?|es)){0,6}:?$/.test(before))
    return !(before.includes("epss") && after.startsWith("/"));
  return /^percentile(?! §| of [§%])/.test(after) || /percentile?\)?: [§%] ?[/(]$/.test(before);
}

function isWholeScore(token: Token, passage: Passage): boolean {
  const cue = cuesIn(passage.before(token)).at(-1);
  if (Number(token.text) > 10 || cue === "epss" || cue === "other") return false;
  const isOutOfTen = /^ *(?:\/|out of|sobre) ?10\b(?! ?[a-z]{4})/.test(passage.text.slice(token.end));
  return isOutOfTen
    ? cue === "cvss" || /¢|cvss/.test(passage.after(token))
    : WHOLE_SCORE_BEFORE.test(passage.before(token));
}

function isProbability(token: Token, { passage, setting }: Scene): boolean {
  const { text } = token;
  if (/epss.*%/.test(passage.label)) return /^[\d.,]+$/.test(text);
  const cues = cuesIn(passage.before(token));
  if (!/^(?:0[.,]\d+|1[.,]0+)$/.test(text) || cues.at(-1) === "version") return false;
  if (cues.at(-1) === "epss" || /\bepss:?$/.test(setting.lead)) return true;
  const isNear = cues.includes("epss") || setting.beside.some((other) => other.text.includes("epss"));
  return /^0[.,]\d{3,5}$/.test(text) || (isNear && !SCORE_FORM.test(text));
}

function scoreOrVersion(text: string): Measure | undefined {
  return cuesIn(text).findLast((cue) => cue === "cvss" || cue === "version");
}

/** A figure after these is offered as a rating, and not as a release. */
const BARE_FIGURE = endsWith("[(,:]", anyOf("an?(?: (?!la|el)[a-z]+)?, at, is, with, also, gets, it, un, con, es"));

/** Where no word near a number tells what it is, the evidence may. */
export function guessMeasure(token: Token, { passage }: Scene, { pool, question, dossier }: Context): Measure {
  const { text } = token;
  const isRecorded = pool.some(({ products }) =>
    products.some(
      ({ fixes, ranges, isMain }) =>
        isMain && (fixes.includes(text) || ranges.some((bounds) => Object.values(bounds).includes(text))),
    ),
  );
  if (!text.includes("."))
    return text.length > 4 || (isRecorded && text.length > 1 && !/^(?:19|20)\d\d$/.test(text)) ? "version" : "other";
  const isScore = pool.some(({ scores }) => scores?.some(({ score }) => score === numberOf(token)));
  const isVersion = isRecorded || question.values.has(text) || dossier.installs.some(({ version }) => version === text);
  if (isScore !== isVersion) return isScore ? "cvss" : "version";
  if (passage.ownFrom > 0) return "version";
  if (/^(?:[24]\.0|3\.1)$/.test(text) && /¢|cvss/.test(passage.masked) && !isScore) return "other";
  const before = passage.before(token);
  return (BARE_FIGURE.test(before) && !isVersion ? "cvss" : scoreOrVersion(before)) ?? "version";
}
