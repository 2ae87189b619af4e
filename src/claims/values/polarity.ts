/** Whether a clause or a field says yes or no, in English or Spanish. */
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, startsWith } from "../text/pattern.ts";

const DENYING = anyOf(
  "\\w+n't, cannot, not(?! only| just), never, nor, neither, none",
  "nothing, absent, absence, missing, outside, without, yet to, lacks?, removed, false that",
  "no(?! solo| surprise| doubt| wonder| es de extranar), ni, nunca, tampoco, sin(?! embargo| duda| mas\\b)",
  "ausentes?, ausencia, fuera, ningun[oa]?, nada",
);
const DENIAL = new RegExp(DENYING, "g");
/** These deny something else than what follows them in the clause. */
const OWN_DENIAL =
  /\b(?:without|sin|no) (?:a |any )?(?:authentication|autentica\w+|credentials|credenciales|patch|parche|fix)\b/g;

export function isDenied(clause: string): boolean {
  return clause.replace(OWN_DENIAL, "").search(DENIAL) >= 0;
}

/** Takes in the word of denial, so that the mark covers the whole statement. */
export function withDenial(place: Place, passage: Passage): Place {
  const from = Math.max(passage.ownFrom, place.start - 40);
  const [denial] = [...passage.masked.slice(from, place.start).matchAll(DENIAL)].slice(-1);
  const start = denial ? from + denial.index : place.start;
  return /[,;:@§%Ð†()]/.test(passage.masked.slice(start, place.start)) ? place : { start, end: place.end };
}

const YES = startsWith(
  "[✅✓✔☑]",
  anyOf(
    "yes, y$, true, known, confirmed, listed, added, present, included, in, since",
    "si, desde, conocido, confirmado, incluid[oa], anadid[oa], listad[oa], figura",
  ),
  "Ð",
);
const NO = startsWith("[❌✗✘]", anyOf("no, not, none, false, absent, unlisted, unconfirmed, ausente, sin, ningun[oa]"));
const UNKNOWN = startsWith(anyOf("unknown, desconocid[oa]"));

export type Reply = "yes" | "no" | "unknown";

/** The value of a field whose name ends at the place, as in "In KEV: no". */
export function replyAfter(name: Place, passage: Passage): (Place & { reply: Reply }) | undefined {
  const gap = /^(?:[a-z ()'/@¶]{0,40})(?:\?? *[:=—–]| -|\?| (?=[✅✓✔❌✗✘]))[ "'«“]*/.exec(
    passage.masked.slice(name.end, name.end + 100),
  );
  if (!gap || /\b(?:and|y|is|since|desde)\b/.test(gap[0])) return undefined;
  const start = name.end + gap[0].length;
  const rest = passage.masked.slice(start, start + 40);
  for (const [reply, pattern] of [
    ["no", NO],
    ["unknown", UNKNOWN],
    ["yes", YES],
  ] as const) {
    const [word] = pattern.exec(rest) ?? [];
    if (word) return { start, end: start + word.length, reply };
  }
  return undefined;
}

/** The words of a statement, from its verb on where nothing else to be marked lies between. */
export function fromVerb(place: Place, passage: Passage, verb: RegExp): Place {
  const from = Math.max(passage.ownFrom, place.start - 50);
  const lead =
    passage.masked
      .slice(from, place.start)
      .split(/[,;:@§%Ð†¢()]/)
      .at(-1) ?? "";
  const at = lead.search(verb);
  return withDenial(at < 0 ? place : { start: place.start - lead.length + at, end: place.end }, passage);
}
