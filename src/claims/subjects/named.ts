import type { Passage, Place } from "../text/passage.ts";
import { anyOf, endsWith, startsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import type { Names } from "./names.ts";
import { flawsOf, oneOf, type Subject, sure } from "./subject.ts";

/** Words that stand for one or more flaws. */
export interface Reference extends Place {
  subject: Subject;
  by: "name" | "product" | "description" | "pointer";
  /** It is there for comparison, as in "unlike A". */
  isAside: boolean;
}

export const ASIDE = endsWith(
  `${anyOf(
    "unlike, (?<!bugs |flaws )like, than, versus, vs\\.?, against, compared (?:to|with)",
    "(?:chained|combined|together|along|confused?(?: \\w+)?) with",
    "except(?: for)?, (?<=all |every )but, related(?=:), see also, salvo, excepto, (?<=tod[oa]s )menos",
    "followed by, fixing, (?:variant|regression|bypass|sibling|successor|duplicate) of",
    "incomplete fix (?:for|of), (?:similar|related) to, same as, not",
    "a diferencia del?, frente al?, (?:mas|menos) \\w+ que, igual que",
    "junto (?:a|con), (?:regresion|variante) del?",
  )}(?::| the| el| la)?`,
);
const ONE_RUN =
  /^(?:[(/)]*|[(,]? ?(?:aka|also known as|alias|tracked as|is|es)|\)?,? ?(?:and|or|nor|as well as|y|e|o|ni|como|&|\+))$/;
const LIST_GOES_ON = startsWith("(?:, @)*(?:,? (?:and|or|y|o|ni) @|[).]|$)");

/** The runs of ids and nicknames in a passage: "Log4Shell (CVE-2021-44228)", or "A, B and C". */
export function namedIn(passage: Passage, names: Names): Reference[] {
  const runs: Token[][] = [];
  for (const token of passage.own("id", "nickname")) {
    const last = runs.at(-1)?.at(-1);
    const glue = last && passage.between(last.end, token.start);
    const goesOn = glue === "," ? LIST_GOES_ON.test(passage.after(token)) : glue !== undefined && ONE_RUN.test(glue);
    if (goesOn) runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  return runs.map((run) => {
    const ids = run.filter(({ form }) => form === "id");
    const subjects = (ids.length > 0 ? ids : run).map((token) => oneOf(names.flawsOf(token)));
    const flaws = flawsOf(subjects);
    const place = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
    const subject = subjects.every(({ isSure }) => isSure) ? sure(flaws) : oneOf(flaws);
    return { ...place, subject, by: "name", isAside: ASIDE.test(passage.before(place)) };
  });
}
