import type { Flaw } from "../evidence/flaw.ts";
import { dateKeys } from "../evidence/sightings.ts";
import type { Scene } from "../subjects/scene.ts";
import { type CalendarDate, datesIn } from "../text/dates.ts";
import type { Passage } from "../text/passage.ts";
import { anyOf } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, seenIn, UNSEEN, unchecked } from "./mark.ts";
import { subjectOfOneAmong } from "./numbers.ts";
import { isDenied } from "./polarity.ts";

type Occasion = "asOf" | "other" | "due" | "added" | "published" | "modified";

const CUES: [Occasion, string][] = [
  ["asOf", anyOf("as of, data, dated, snapshot, mirror, epss, synced, datos, replica, espejo, a fecha(?: del?)?")],
  [
    "other",
    anyOf(
      "(?<!known |it as )exploited(?! vuln), in the wild, attacks?, downloaded, released?, patch(?:ed)?, fix(?:ed)?, discover\\w+, today, explot(?:o|ad[oa])(?! conoc), parche, hoy, descubi\\w+",
    ),
  ],
  [
    "due",
    anyOf(
      "due, deadlines?, remediat\\w+(?: date| by)?, by(?= Ð|$), plazos?, limite, venc\\w+, antes del?, (?:gave|had|dio|daba)(?: \\w+){0,3} (?:until|hasta)",
    ),
  ],
  [
    "added",
    anyOf(
      "kev, add(?:ed|ition|s)?, list(?:ed|ing)?, catalog\\w*, entered, joined, exploited vulnerabilities, tracked it as exploited",
      "anad\\w+, incorpor\\w+, inclu(?:yo|id[oa]s?|sion|ir), agreg\\w+, entr(?:o|aron|ada), alta, lista",
    ),
  ],
  [
    "published",
    anyOf(
      "publish\\w+, publication, disclos\\w+, dates (?:from|back), public(?:o|aron|ad[oa]s?|acion|a), divulg\\w+, data de",
    ),
  ],
  ["modified", anyOf("modifi\\w+, updated, revised, actualizad[oa]")],
];
const CUE = new RegExp(CUES.map(([occasion, words]) => `(?<${occasion}>${words})`).join("|"), "g");

export function dateMarks(scene: Scene, context: Context): Mark[] {
  const { passage } = scene;
  const tokens = passage.own("date", "number").filter((token) => token.date || isYearOfOccasion(token, passage));
  const occasions = new Map(tokens.map((token) => [token, occasionOf(token, scene)]));
  return tokens.map((token) => {
    const occasion = occasions.get(token);
    const readings = token.date ? [token.date.date, token.date.swapped ?? []].flat() : [];
    const keys = readings.flatMap((date) => dateKeys(date).slice(0, 1));
    const ofSource = keys.map((key) => context.dossier.sourceDated(key)).find(Boolean);
    if (ofSource && (occasion === "asOf" || OF_THE_DATA.test(passage.before(token)))) {
      return { ...token, kind: "date", verdict: seenIn(ofSource) };
    }
    if (
      !occasion ||
      occasion === "asOf" ||
      occasion === "other" ||
      BOUND.test(passage.before(token)) ||
      passage.isSupposed(token)
    ) {
      const isSeen =
        !token.date || keys.some((key) => context.dossier.sighting(key) ?? context.question.values.has(key));
      return { ...token, kind: "date", verdict: isSeen ? undefined : UNSEEN };
    }
    const written = token.date ? readings : [{ year: Number(token.text) }];
    const test = (flaw: Flaw): Finding =>
      findDate(flaw, occasion, (date) => written.some((one) => isSameAs(one, date)));
    const peers = tokens.filter((other) => occasions.get(other) === occasion);
    const mark = judged(
      { ...token, kind: "date", subject: subjectOfOneAmong(token, peers, scene, context), test, words: token.text },
      scene,
      context,
    );
    // "It was not in KEV on 21 August" gives the date of the data.
    const mayBeOfSource = ofSource && (mark.verdict?.status === "unsupported" || isDenied(passage.clauseBefore(token)));
    return mayBeOfSource ? unchecked(token, "date") : mark;
  });
}

const BOUND = /\b(?:(?:between|entre)(?: \S+){0,4}|after|despues del?|(?:from|del?) \S+ (?:to|al?))$/;
const OF_THE_DATA = /\b(?:data|snapshot|mirror|as of|datos|replica|espejo|catalogo al?)\b[^Ð;]*$/;

function findDate(flaw: Flaw, occasion: keyof typeof WORDING, isIt: (date: CalendarDate) => boolean): Finding {
  const days = datesOf(flaw, occasion)?.map((time) => time.slice(0, 10));
  if (days?.length === 0) return agreesIf(false, "not in KEV");
  const holdsIt = (text: string): boolean => datesIn(text).some(({ date }) => isIt(date));
  const recorded = `${WORDING[occasion]} ${days?.join(" or ")}`;
  if (days && holdsIt(recorded)) return agreesIf(true, recorded);
  if (holdsIt(flaw.description.toLowerCase())) return undefined;
  return days ? agreesIf(false, recorded) : SILENT;
}

const WORDING = { due: "due on", added: "added to KEV on", published: "published on", modified: "modified on" };

/** Empty if the flaw is known to have no such date. */
function datesOf(flaw: Flaw, occasion: keyof typeof WORDING): string[] | undefined {
  if (occasion === "published" || occasion === "modified")
    return flaw[occasion].length > 0 ? flaw[occasion] : undefined;
  return flaw.kev === null ? [] : flaw.kev && [occasion === "due" ? flaw.kev.due_date : flaw.kev.date_added];
}

function isSameAs(written: Partial<CalendarDate>, date: CalendarDate): boolean {
  return (["year", "month", "day"] as const).every(
    (part) => written[part] === undefined || written[part] === date[part],
  );
}

function isYearOfOccasion(token: Token, passage: Passage): boolean {
  return (
    /^(?:199|20[0-4])\d$/.test(token.text) &&
    /\b(?:in|since|en|desde)$/.test(passage.before(token)) &&
    cuesIn(passage.clauseBefore(token)).length > 0
  );
}

function occasionOf(token: Token, { passage, setting }: Scene): Occasion | undefined {
  const before = passage.before(token);
  const sinceLast = before.slice(before.lastIndexOf("Ð") + 1);
  const after = passage.after(token).split("Ð")[0] ?? "";
  // "Its 25 May deadline", or a timeline's "25 May: added to KEV".
  if (/^(?:remediation )?(?:due date|deadline)/.test(after)) return "due";
  const isTimeline = /^\W*$/.test(before.slice(passage.label.length));
  const cues = cuesIn(sinceLast.split(";").at(-1) ?? "");
  if (cues.length > 0) return strongest(cues, sinceLast);
  if (before.includes("Ð") && /^\W*(?:and|y|or|o)?(?: on| el)?$/.test(sinceLast)) {
    const previous = passage.own("date").findLast(({ end }) => end <= token.start);
    return previous && /^\W*(?:and|y)\b/.test(sinceLast) ? cuesIn(passage.before(previous)).at(-1) : undefined;
  }
  const elsewhere = isTimeline
    ? [
        after,
        ...setting.beside
          .filter((one) => one !== passage && one.ownFrom > 0)
          .map((one) => one.masked.slice(one.ownFrom)),
      ].join(" ")
    : passage.clauseAfter(token);
  const later = cuesIn(elsewhere);
  const ofList = passage.ownFrom === 0 ? cuesIn(setting.lead).at(-1) : undefined;
  return later.includes("due") ? "due" : (later[0] ?? ofList);
}

/** The nearest cue decides, but KEV's name does not outweigh "due" or "as of": "due date in KEV". */
function strongest(cues: Occasion[], text: string): Occasion | undefined {
  const [previous, last] = [cues.at(-2), cues.at(-1)];
  const isOnlyNamed =
    last === "added" && /(?:kev|catalog\w*)(?: de cisa)?\)?(?: (?:was|is|of|es|era|fue|el|del))*:?$/.test(text);
  return isOnlyNamed && (previous === "due" || previous === "asOf") ? previous : last;
}

function cuesIn(text: string): Occasion[] {
  return [...text.matchAll(CUE)].flatMap(
    ({ groups = {} }) => CUES.find(([name]) => groups[name] !== undefined)?.[0] ?? [],
  );
}
