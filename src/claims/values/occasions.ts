import type { Scene } from "../subjects/scene.ts";
import type { Passage } from "../text/passage.ts";
import { anyOf, cueReader } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";

export type Occasion = "asOf" | "other" | "due" | "added" | "published" | "modified";

export const occasionsIn = cueReader<Occasion>({
  asOf: anyOf("as of, data, dated, snapshot, mirror, epss, synced, datos, replica, espejo, a fecha(?: del?)?"),
  other: anyOf(
    "(?<!known |it as )exploited(?! vuln), in the wild, attacks?, downloaded, released?, patch(?:ed)?",
    "fix(?:ed)?, discover\\w+, today, explot(?:o|aba|ad[oa])(?! conoc| desde), parche, hoy, descubi\\w+",
  ),
  due: anyOf(
    "due, deadlines?, remediat\\w+(?: date| by)?, by(?= Ð|$), plazos?, limite",
    "venc\\w+, antes del?, (?:gave|had|dio|daba)(?: \\w+){0,3} (?:until|hasta)",
  ),
  added: anyOf(
    "kev, add(?:ed|ition|s)?, list(?:ed|ing)?, catalog\\w*, entered",
    "joined, exploited vulnerabilities, tracked it as exploited",
    "anad\\w+, incorpor\\w+, inclu(?:yo|id[oa]s?|sion|ir), agreg\\w+, entr(?:o|aron|ada), alta, lista",
  ),
  published: anyOf(
    "publish\\w+, publication, disclos\\w+, (?<!entry |listing )dates (?:from|back)",
    "public(?:o|aron|ad[oa]s?|acion|a), divulg\\w+, data de",
  ),
  modified: anyOf("modifi\\w+, updated, revised, actualizad[oa]"),
});

export function isYearOfOccasion(token: Token, passage: Passage): boolean {
  return (
    /^(?:199|20[0-4])\d$/.test(token.text) &&
    /\b(?:in|since|en|desde)$/.test(passage.before(token)) &&
    occasionsIn(passage.clauseBefore(token)).length > 0
  );
}

export function occasionOf(token: Token, { passage, setting }: Scene): Occasion | undefined {
  const before = passage.before(token);
  const sinceLast = before.slice(before.lastIndexOf("Ð") + 1);
  // The clause that leads up to the next date speaks of that one.
  const after = passage.after(token).replace(/[^,;.()]*Ð.*/, "");
  // "Its 25 May deadline", or a timeline's "25 May: added to KEV".
  if (/^(?:remediation )?(?:due date|deadline)/.test(after)) return "due";
  if (/^(?:publication|disclosure)/.test(after)) return "published";
  const isTimeline = /^\W*$/.test(before.slice(passage.label.length));
  const cues = occasionsIn(sinceLast.split(";").at(-1) ?? "");
  if (cues.length > 0) return strongest(cues, sinceLast);
  if (before.includes("Ð") && /^\W*(?:and|y|or|o)?(?: on| el)?$/.test(sinceLast)) {
    const previous = passage.own("date").findLast(({ end }) => end <= token.start);
    return previous && /^\W*(?:and|y)\b/.test(sinceLast) ? occasionsIn(passage.before(previous)).at(-1) : undefined;
  }
  const elsewhere = isTimeline
    ? [
        after,
        ...setting.beside
          .filter((one) => one !== passage && one.ownFrom > 0)
          .map((one) => one.masked.slice(one.ownFrom)),
      ].join(" ")
    : passage.clauseAfter(token);
  const later = occasionsIn(elsewhere);
  const ofList = passage.ownFrom === 0 ? occasionsIn(setting.lead).at(-1) : undefined;
  const opening = occasionsIn(elsewhere.split(/[,;]/)[0] ?? "");
  return opening.includes("due") ? "due" : (later[0] ?? ofList);
}

/** The nearest cue decides, but KEV's name does not outweigh "due" or "as of": "due date in KEV". */
function strongest(cues: Occasion[], text: string): Occasion | undefined {
  const [previous, last] = [cues.at(-2), cues.at(-1)];
  const isOnlyNamed =
    last === "added" && /(?:kev|catalog\w*)(?: de cisa)?\)?(?: (?:was|is|of|es|era|fue|el|del)){0,6}:?$/.test(text);
  return isOnlyNamed && (previous === "due" || previous === "asOf") ? previous : last;
}
