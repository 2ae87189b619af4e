import type { Flaw } from "../evidence/flaw.ts";
import { dateKeys } from "../evidence/sightings.ts";
import type { Scene } from "../subjects/scene.ts";
import { type CalendarDate, datesIn } from "../text/dates.ts";
import {
  agreesIf,
  type Context,
  type Finding,
  judged,
  type Mark,
  SILENT,
  seenIn,
  softened,
  UNSEEN,
  unchecked,
} from "./mark.ts";
import { isYearOfOccasion, occasionOf, occasionsIn } from "./occasions.ts";
import { isDenied } from "./polarity.ts";
import { subjectOfOneAmong } from "./several.ts";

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
    const { verdict } = mark;
    if (!verdict || verdict.status === "supported") return mark;
    // "It was not in KEV on 21 August" gives the date of the data.
    if (
      ofSource &&
      (verdict.status === "unsupported" || isDenied(`${passage.before(token)} ${passage.clauseAfter(token)}`))
    )
      return unchecked(token, "date");
    // A word that stands far off, or among others, may have been taken for the wrong occasion.
    const cues = new Set([
      ...occasionsIn(passage.before(token).split("Ð").at(-1) ?? ""),
      ...occasionsIn(passage.clauseAfter(token)),
    ]);
    const isPlain =
      (cues.size === 1 && (passage.ownFrom > 0 || occasionsIn(passage.clauseBefore(token)).length > 0)) ||
      passage.before(token) === "";
    return isPlain ? mark : softened(mark);
  });
}

const BOUND = /\b(?:(?:between|entre)(?: \S+){0,4}|after|despues del?|published since|(?:from|del?) \S+ (?:to|al?))$/;
const OF_THE_DATA = /\b(?:data|snapshot|mirror|as of|datos|replica|espejo|catalogo al?)\b[^Ð;]*$/;

function findDate(flaw: Flaw, occasion: keyof typeof WORDING, isIt: (date: CalendarDate) => boolean): Finding {
  const days = datesOf(flaw, occasion)?.map((time) => time.slice(0, 10));
  const holdsIt = (text: string): boolean => datesIn(text).some(({ date }) => isIt(date));
  const recorded = `${WORDING[occasion]} ${days?.join(" or ")}`;
  if (days && holdsIt(recorded)) return agreesIf(true, recorded);
  if (holdsIt(flaw.description.toLowerCase())) return undefined;
  return days ? agreesIf(false, days.length > 0 ? recorded : "not in KEV") : SILENT;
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
