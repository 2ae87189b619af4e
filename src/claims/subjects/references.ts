import type { Flaw } from "../evidence/flaw.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, either } from "../text/pattern.ts";
import type { Descriptions } from "./descriptions.ts";
import { ASIDE, type Reference } from "./named.ts";
import type { Names } from "./names.ts";
import { pointersIn, type Surroundings } from "./pointers.ts";
import { flawsOf, inDoubt, isWithin, type Subject, sure } from "./subject.ts";

export interface Lexicon {
  names: Names;
  descriptions: Descriptions;
  /** The flaws that the answer may speak of without naming them. */
  pool: readonly Flaw[];
}

/** Words that may stand for a flaw, depending on what came before them. */
interface Candidate extends Place, Pick<Reference, "by"> {
  resolve(surroundings: Surroundings): Subject | undefined;
}

/** "The lowest of the four" is one of them. */
const AMONG =
  /(?:\b(?:[a-z]+est|most|worst|one|only|peor|mayor|menor|un[oa]|unic[oa]|mas \w+)(?: \w+)? (?:of|de)|\bamong|\bentre|^(?:out )?of|^de)$/;
const PREDICATE = /\b(?:is|was|es|fue)(?: also| tambien)?$/;
const EXCEPT = /\b(?:except(?: for)?|but|salvo|excepto|menos)$/;
const ENDS_PHRASE = anyOf(
  "is, are, was, were, has, have, had, can, and, but, that, which",
  "with, at, to, scores?, affects?, needs?, only, also, \\w+n't",
  "es, son, esta, tiene, fue, se, y, que, con, no, afecta, puntua",
);
const OPENS_CLAUSE = either(
  "[,;:(—] *",
  `${anyOf("and, but, while, whereas, for, only, fixes, closes, clears, leaves, y, pero, para, que, corrige, cierra")} +`,
);
/** A phrase that may describe a flaw: at the start of a passage or of a clause, or after a value and "for". */
const PHRASE = new RegExp(
  `${either("^[ #>]*", `(?<=${OPENS_CLAUSE})(?=(?:the|el|l[oa]s?) )`, "(?<=(?:[§%]|\\b(?:days|weeks|dias|semanas)) +(?:for|para) +)", "(?<=[§%] +(?:a +)?)(?=(?:la|el) +de )")}(?:(?!${ENDS_PHRASE})[a-z¶][\\w'./-]* *){1,6}`,
  "g",
);
/** A word with a capital that has a score or a place in KEV may be the name of a flaw that was never looked up. */
const STRANGER = /(?<=\S +)[a-z]\w{3,}(?= +(?:has|had|scores|scored|tiene|puntua|is +(?:not +)?in +kev)\b)/g;
const NO_STRANGER =
  /^(?:nist|cisa|epss|cvss|mitre|github|debian|ubuntu|alpine|this|that|each|critical|high|medium|same|what|which)$/;

/** Every reference of a passage, in order. `named` are its runs of ids and nicknames. */
export function referencesIn(
  passage: Passage,
  named: readonly Reference[],
  lexicon: Lexicon,
  surroundings: Surroundings,
): Reference[] {
  const references: Reference[] = [];
  let { topic } = surroundings;
  for (const { resolve, ...candidate } of candidatesIn(passage, named, lexicon)) {
    const soFar = references.filter(({ by }) => by !== "pointer");
    const groups = [references.slice(-1), named, soFar].map((group) => flawsOf(group.map(({ subject }) => subject)));
    const subject = resolve({ ...surroundings, topic, groups: [...groups, ...surroundings.groups] });
    const before = passage.before(candidate);
    // In "A is also the first on the list", the words describe A.
    if (
      !subject ||
      (candidate.by === "pointer" && references.some(({ by }) => by === "name") && PREDICATE.test(before))
    )
      continue;
    const isYardstick = passage.after(candidate).startsWith("'s") && /\b(?:from|to|below|above|with)$/.test(before);
    const isAside = ASIDE.test(before) || isYardstick || (candidate.by === "pointer" && AMONG.test(before));
    const whole = references.at(-1);
    if (whole?.by === "pointer" && EXCEPT.test(before)) {
      whole.subject = { ...whole.subject, flaws: whole.subject.flaws.filter((flaw) => !subject.flaws.includes(flaw)) };
    }
    references.push({ start: candidate.start, end: candidate.end, by: candidate.by, subject, isAside });
    if (!isAside) topic = subject;
  }
  return references;
}

function candidatesIn(
  passage: Passage,
  named: readonly Reference[],
  { names, descriptions, pool }: Lexicon,
): Candidate[] {
  const pointers = pointersIn(passage);
  const phrases = passage
    .find(PHRASE)
    .filter(({ start, end }) => !pointers.some((one) => one.start < end && one.end > start));
  const strangers = passage
    .find(STRANGER)
    .filter(({ start, text }) => /\p{Lu}/u.test(passage.written.charAt(start)) && !NO_STRANGER.test(text));
  const described = ({ start, end }: Place, topic: Subject): Flaw[] => {
    const best = descriptions.bestFor(passage.text.slice(start, end), pool);
    const inTopic = best.filter((flaw) => topic.flaws.includes(flaw));
    return inTopic.length > 0 ? inTopic : best;
  };
  const candidates: Candidate[] = [
    ...named.map((reference): Candidate => ({ ...reference, resolve: () => reference.subject })),
    ...pointers.map((pointer): Candidate => ({ ...pointer, by: "pointer" })),
    ...passage.own("product").map(
      (token): Candidate => ({
        ...token,
        by: "product",
        resolve: ({ topic }) => narrowed(topic, names.flawsOf(token)),
      }),
    ),
    ...phrases.map(
      (phrase): Candidate => ({
        ...phrase,
        by: "description",
        resolve({ topic }) {
          const flaws = described(phrase, topic);
          if (flaws.length === 0 && isOfAnotherFlaw(phrase, passage, pool)) return inDoubt();
          return flaws.length === pool.length ? undefined : narrowed(topic, flaws);
        },
      }),
    ),
    ...strangers.map(
      (word): Candidate => ({
        ...word,
        by: "description",
        resolve({ topic }) {
          const flaws = described(word, topic);
          const isKnown =
            flaws.length > 0 || pool.some(({ description }) => description.toLowerCase().includes(word.text));
          return isKnown ? narrowed(topic, flaws) : inDoubt();
        },
      }),
    ),
  ];
  // Of a product and the phrase that begins with it, the phrase says more.
  return candidates.sort((a, b) => a.start - b.start || a.end - b.end);
}

const CALLED_A_FLAW = /^\W*(?:(?:what|how) about )?(?:the )?((?:[a-z-]+ +){1,3})(?:bug|flaw|vulnerability|cve)\b/;
const ANOTHER = /\b(?:follow-up|newer|later|earlier|older|related|similar|previous|sibling)\b/;

/** "The follow-up flaw", or "the Cisco bug" where no record speaks of Cisco. */
export function isOfAnotherFlaw({ start, end }: Place, passage: Passage, pool: readonly Flaw[]): boolean {
  const [called, words = ""] = CALLED_A_FLAW.exec(passage.masked.slice(start, end)) ?? [];
  if (!called) return false;
  const names = passage.written.slice(start, start + called.length).match(/\b\p{Lu}\p{Ll}{3,}/gu) ?? [];
  const isStrange = (name: string): boolean =>
    words.includes(name) &&
    !NO_STRANGER.test(name) &&
    !pool.some(({ title, description }) => `${title} ${description}`.toLowerCase().includes(name));
  return ANOTHER.test(words) || names.map((name) => name.toLowerCase()).some(isStrange);
}

/** Undefined where a product or a description fits the topic, and so changes nothing. */
function narrowed(topic: Subject, flaws: readonly Flaw[]): Subject | undefined {
  if (flaws.length === 0 || (topic.isSure && isWithin(topic, { flaws }))) return undefined;
  return flaws.length === 1 ? sure(flaws) : { ...inDoubt({ flaws }), isNamed: true };
}
