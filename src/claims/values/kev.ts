/** What an answer says of CISA's catalogue of known exploited vulnerabilities. */
import type { Flaw } from "../evidence/flaw.ts";
import type { Scene } from "../subjects/scene.ts";
import { endOf, type Passage, type Place } from "../text/passage.ts";
import { anyOf, either, endsWith, holds, startsWith } from "../text/pattern.ts";
import { agreesIf, type Context, type Finding, judged, type Mark, SILENT, unchecked } from "./mark.ts";
import { fromVerb, isDenied, replyAfter } from "./polarity.ts";

const FULL_NAME = anyOf(
  "known[ -]+exploited(?:[ -]+vulnerabilit(?:y|ies))?(?: +(?:catalog(?:ue)?|list))?",
  "(?:catalogo|lista) +de +(?:vulnerabilidades|fallos) +(?:conocidas +(?:y +)?)?explotad[oa]s(?: +conocidas)?",
  "cisa(?:'s)? +(?:exploited +)?(?:catalog(?:ue)?|list), (?:catalog(?:ue)?|list) +of +(?:\\w+ +)?exploited +\\w+",
  "(?:catalogo|lista) +de +(?:la +)?cisa",
  "(?<=(?:in|on|to|from) +(?:the|that) +)catalog(?:ue)?, (?<=(?:in|on) +that +)list, (?<=(?:en +el|al|del) +)catalogo(?! +kev)",
  "catalogad[oa]s? +como +explotad[oa]s?, (?:catalogu?ed|listed) +as +exploited",
  "(?<=cisa(?: +\\w+(?:n't)?){0,3} +)(?:catalogu?ed|listed|lists?) +it(?! +(?:as +(?!exploited)|with|under))",
);
const CATALOGUE = new RegExp(either(`${FULL_NAME}(?: *\\( *kev\\b\\)?)?`, anyOf("kev(?:[ -]listed|(?!-))")), "g");

/** Advice, doubt and talk of the catalogue itself say nothing of a flaw's place in it. */
const NO_ASSERTION = holds(
  anyOf(
    "unknown, unclear, cannot, can't, could\\w*, may, might, will, would, when, unavailable, based, according",
    "check\\w*, verif\\w+, monitor, watch, consult\\w*, search\\w*",
    "filter\\w*, sorted, rank\\w*, order\\w*, fail\\w*, load\\w*",
    "look\\w*, should, anything, everything, (?<!of )those, that are, (?:un)?likely",
    "chance, inclusion, being, entries, entradas, status, else, (?<!the )other, more",
    "l[oa]s que, (?:im)?probable, desconoc\\w+, pud\\w+, pued\\w+, podria",
    "comprob\\w+, comprueb\\w+, revis\\w+, vigil\\w+, segun, estar, orden\\w*",
  ),
);
const PLACED = endsWith(
  `${anyOf("in, on, to, into, from, outside, (?:part|out|outside) of, made, entered, joined, an?, en, al?, (?:parte|fuera|ausente) del?, no, not, sin")}(?: ${anyOf("the, its, their, us, cisa(?:'s)?, el, la, su, catalogo, lista, de")}){0,6}`,
);
const LISTS = startsWith(
  `(?:catalog(?:ue)? |de cisa )?(?<denial>does not |doesn't |has no |no )?(?:(?:also|already|ya|tambien|l[oa]) ){0,6}${anyOf("lists?, includes?, incluye, recoge")} ?(?:it|them|both|@|[.,]|$)`,
);
const ABOUT_THE_CATALOGUE = startsWith(anyOf("data, snapshot, feed, terms, requires, means, entries, for ransomware"));
const VERB = holds(
  anyOf(
    "(?:is|are|was|were|has|have|does|do)(?:n't)?, appears?, list(?:s|ed)?, add(?:s|ed)?, includes?",
    "put, in, on, si, inclu\\w+, recoge, anad\\w+, entr\\w+, estan?, figuran?, aparecen?, constan?, en",
  ),
);
/** "A is in KEV, but B is not" leaves the catalogue unsaid. */
const ECHO =
  /(?<=(?:@|\bothers?|\bone|\btwo|\brest|\bsecond|\bfirst|\botr[oa]s?|\bsegund[oa]|\bdemas)\)? +)(?:(?:is|are)(?:n't| +not)?|no(?: +lo +estan?)?|si)(?= *(?:[.;,]|$))/g;

export function kevMarks(scene: Scene, context: Context): Mark[] {
  const { passage } = scene;
  const names = [...passage.masked.matchAll(CATALOGUE)].map(({ 0: name, index }) => ({
    start: index,
    end: index + name.length,
  }));
  const echoes =
    names.length > 0 ? passage.find(ECHO).map((echo) => ({ ...echo, isListed: !isDenied(echo.text) })) : [];
  return [...names.flatMap((name) => statementAt(name, passage) ?? []), ...echoes].map((said) => {
    const test = ({ kev }: Flaw): Finding =>
      kev === undefined
        ? SILENT
        : agreesIf(said.isListed === (kev !== null), kev ? `in KEV since ${kev.date_added}` : "not in KEV");
    const isOfWhatFollows =
      /:\s*$/.test(passage.text) && scene.references.length === 0 && !scene.setting.subject.isNamed;
    if (passage.isSupposed(said) || isOfWhatFollows) return unchecked(said, "kev");
    return judged(
      {
        ...said,
        kind: "kev",
        subject: scene.subjectAt(endOf(said)),
        test,
        words: said.isListed ? "kev" : "not in kev",
      },
      scene,
      context,
    );
  });
}

function statementAt(name: Place, passage: Passage): (Place & { isListed: boolean }) | undefined {
  const [clause, after] = [passage.clauseBefore(name), passage.after(name)];
  if (/ransomware|due|deadline|plazo|limite/.test(`${clause} ${name.start < passage.ownFrom ? passage.label : ""}`))
    return undefined;
  const reply = replyAfter(name, passage);
  // "In KEV: no" is a field, and "It is in KEV: no patch can wait" is a sentence.
  const isSentence = name.start >= passage.ownFrom && VERB.test(clause.replace(/^(?:\w+ed )?(?:in|on|en|to)\b/, ""));
  const field = reply && (!isSentence || /^(?:[(.,;]|$)/.test(passage.after(reply))) ? reply : undefined;
  if (field) {
    const isOfElse =
      field.reply === "unknown" || /^(?:\w+ )?(?:ransomware|data|checked|loaded)/.test(passage.after(field));
    return isOfElse ? undefined : { ...field, isListed: field.reply === "yes" };
  }
  if (name.start < passage.ownFrom || NO_ASSERTION.test(clause) || ABOUT_THE_CATALOGUE.test(after)) return undefined;
  const lists = LISTS.exec(after);
  const isTag =
    /(?:listed| it| as +exploited| como +explotad[oa]s?)$/.test(passage.masked.slice(name.start, name.end)) ||
    (clause === "" && /^(?:since|desde|[,)]|$)/.test(after) && passage.before(name) !== "");
  if (!lists && !isTag && !PLACED.test(clause)) return undefined;
  // "It is not, as of today, in KEV".
  if (/\b(?:not|no \w+), [^,]+,(?: \w+){1,3}$/.test(passage.before(name))) return undefined;
  const isBelated = /^(?:\w+ )?(?:until|hasta) (?:el )?[Ð§]/.test(after);
  return { ...fromVerb(name, passage, VERB), isListed: isBelated || (!isDenied(clause) && !lists?.groups?.denial) };
}
