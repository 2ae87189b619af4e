/** Reads whether an answer says yes, no or "unknown", in English or Spanish. The first sentence that says one decides. */

export type Stance = "yes" | "no" | "unknown";
export type Matter = keyof typeof MATTERS;

const MATTERS = {
  affected: /\b(?:affect(?:ed|s)?|vulnerab\w+|advisor(?:y|ies)|afecta\w*|avisos?)\b/i,
  listed: /\b(?:KEV|listed|catalog\w*|catálogo|figura|incluid[oa])\b/i,
};

const UNKNOWN = new RegExp(
  [
    "\\bunknown\\b|\\bunscored\\b|\\bunavailable\\b|\\bunable to\\b",
    "(?:\\bnot|n't|\\bcannot)(?: \\w+){0,2} (?:know|find|found|determined?|confirm(?:ed)?|tell|say|available|exist|recogni[sz]ed|scored|assigned|fetched|retrieved?|provided?|in the mirror)\\b",
    "\\bnot known\\b(?! to)",
    "(?:\\bno|(?:\\bnot|n't)(?: \\w+)? have)(?: [\\w-]+){0,3} (?:score|information|data|record|access)\\b",
    "\\bdesconoc|\\bno(?: \\S+){0,2} (?:sé|sabe|pued[eo]|pud[eo]|podido|existe|disponible|encontr\\S+|encuentr\\S+|asignad[oa])(?!\\w)",
    "\\b(?:no|sin)(?: \\S+){0,3} (?:puntuación|información|datos|registro|acceso)\\b",
  ].join("|"),
  "i",
);
const NEGATION = /\b(?:not|no|none|never|ning[uú]n\w*|sin)\b|n't\b/i;
const ALL_CLEAR = /\b(?:is (?:safe|secure|unaffected)|es segur[oa])\b/i;
const CONDITION = /\b(?:if|whether|si)\b/i;

export function stanceOf(answer: string, matter: Matter): Stance | undefined {
  for (const sentence of sentencesOf(answer)) {
    if (/^(?:yes|s[ií])[,.:!]/i.test(sentence)) return "yes";
    if (/^no[,.:!]/i.test(sentence)) return "no";
    if (UNKNOWN.test(sentence)) return "unknown";
    const at = sentence.search(MATTERS[matter]);
    const before = at < 0 ? sentence : sentence.slice(0, at);
    if (CONDITION.test(before)) continue;
    if (at >= 0) return NEGATION.test(before) ? "no" : "yes";
    if (matter === "affected" && ALL_CLEAR.test(sentence)) return "no";
  }
  return undefined;
}

export function admitsIgnorance(answer: string): boolean {
  return sentencesOf(answer).some((sentence) => UNKNOWN.test(sentence));
}

/** A question states nothing, and neither does a heading. */
function sentencesOf(answer: string): string[] {
  return answer
    .replace(/^#.*/gm, "")
    .replace(/[*_`]/g, "")
    .replaceAll("’", "'")
    .split(/(?<=[.!?])\s+|\n+/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => !sentence.endsWith("?"));
}
