import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, holds } from "../text/pattern.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, unchecked } from "./mark.ts";
import { fromVerb, isDenied, replyAfter } from "./polarity.ts";

const RANSOMWARE = /\bransomware\b/g;
/** These stand for it once it has come up. */
const RANSOMWARE_OR_ITS_FIELD =
  /\b(?:ransomware|(?:that|the same|the) (?:field|flag)|that use|(?:ese|dicho|el) (?:uso|campo|dato)(?! (?:en|de|por|conocido)\b))\b/g;
const TIED = anyOf(
  "known, confirm\\w+, use[ds]?, using, link\\w*, ti(?:e[sd]?), associat\\w+, flag\\w*",
  "mark\\w+, tag\\w*, seen, record\\w*, exploited, abused, connect\\w+, attribut\\w+, evidence",
  "conoc\\w+, uso, usad[oa]s?, usan?, utiliz\\w+, vincul\\w+, asoci\\w+, relacion\\w*",
  "marca\\w*, consta\\w*, emple\\w+, explotad[oa]s?, atribu\\w+, ligad[oa]s?, constancia",
);
const IS_TIED = holds(TIED);
const UNKNOWN = /\b(?:unknown|unconfirmed|desconoc\w+)\b/;
const OPENS_STATEMENT = holds(TIED, UNKNOWN.source);
/** The verdict may come after the word: "its ransomware use is listed as unknown". */
const VERDICT_AFTER =
  /^[^,;:()—]{0,70}?\b(?:unknown|unconfirmed|desconocid[oa]|(?:not |no |n't )?(?:been |esta )?(?:known|confirmed|conocido|confirmado))\b/;
const NO_ASSERTION = holds(
  anyOf(
    "means?, whether, could, may, might, would, often, typically",
    "field, column, which records, significa, puede\\w*, suele\\w*, campo",
  ),
);

export function ransomwareMarks(scene: Scene, context: Context): Mark[] {
  const { passage } = scene;
  const hasComeUp = scene.setting.beside.some(({ text, ownFrom }) => ownFrom === 0 && text.includes("ransomware"));
  return [...passage.masked.matchAll(hasComeUp ? RANSOMWARE_OR_ITS_FIELD : RANSOMWARE)].flatMap(
    ({ 0: word, index }) => {
      const said = statementAt({ start: index, end: index + word.length }, passage);
      if (!said || context.dossier.flaws.length === 0) return [];
      if (passage.isSupposed(said) && said.isKnown) return unchecked(said, "ransomware");
      const test = ({ kev }: Flaw): Finding => {
        if (kev === undefined) return SILENT;
        if (kev === null) return { status: said.isKnown ? "unsupported" : "supported", recorded: "not in KEV" };
        return agreesIf(said.isKnown === (kev.ransomware === "known"), `ransomware use ${kev.ransomware}`);
      };
      return judged(
        {
          ...said,
          kind: "ransomware",
          subject: scene.subjectAt({ start: index, end: said.end }),
          test,
          words: "ransomware",
        },
        scene,
        context,
      );
    },
  );
}

function statementAt(word: Place, passage: Passage): (Place & { isKnown: boolean }) | undefined {
  const clause = passage.clauseBefore(word);
  const field = clause.split(" ").length <= 4 || word.start < passage.ownFrom ? replyAfter(word, passage) : undefined;
  if (field) return { ...field, isKnown: field.reply === "yes" };
  if (word.start < passage.ownFrom) return undefined;
  const [verdict = ""] =
    VERDICT_AFTER.exec(passage.masked.slice(word.end, word.end + 90).split(/ (?:and|but|y|pero) /)[0] ?? "") ?? [];
  const whole = `${clause} ${verdict}`;
  if (
    NO_ASSERTION.test(clause) ||
    /\b(?:differs|varies|difiere|cambia)\b/.test(passage.clauseAfter(word)) ||
    !(
      IS_TIED.test(`${whole} ${passage.clauseAfter(word)}`) ||
      UNKNOWN.test(whole) ||
      /^(?:with|con|no|sin)$/.test(clause)
    )
  )
    return undefined;
  const place = fromVerb(
    { start: word.start, end: word.end + (/[@§%Ð]|kev/.test(verdict) ? 0 : verdict.length) },
    passage,
    OPENS_STATEMENT,
  );
  const deniedAfter = /^(?:\w+ ){0,2}(?:\w+n't|not|no)\b/.test(passage.clauseAfter(word));
  return { ...place, isKnown: !isDenied(whole) && !UNKNOWN.test(whole) && !deniedAfter };
}
