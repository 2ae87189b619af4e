import { endOf, type Passage, type Place } from "../text/passage.ts";
import { anyOf, holds, startsWith } from "../text/pattern.ts";
import type { Token } from "../text/tokens.ts";
import type { Reference } from "./named.ts";
import { carried, flawsOf, inDoubt, isWithin, type Subject } from "./subject.ts";

/** What a passage takes over from its place in the answer. */
export interface Setting {
  subject: Subject;
  /** The key of the product that was named last. */
  product: string | undefined;
  /** The masked line that introduces its list or table, or its heading. */
  lead: string;
  /** Whether it stands in an item, a row or a section that is about its subject alone. */
  isConfined: boolean;
  /** It heads a column or a row of a table, and so names a value without giving one. */
  isHeading: boolean;
  /** The other cells of its row, or the earlier sentences of its item. */
  beside: readonly Passage[];
}

export const MAX_BESIDE = 12;

/** A line such as "CVSS: 9.8" goes on about the flaw of the one before it. */
export const FIELD = startsWith(
  `\\W*${anyOf(
    "cvss, epss, (?:cisa |in )?kev, score, severity, fix\\w*, patch\\w*",
    "affect\\w*, ransomware, published, weakness, cwe, due, added",
    "puntuacion, gravedad, severidad, correg\\w+, correccion",
    "afecta\\w*, publicad[oa], debilidad, plazo, version(?:es|s)?",
  )}`,
);
const SAID_FOR =
  /^(?:\/ ?§)? ?(?:\)|\([^()]*\)|critical|high|medium|low)? ?(?:(?:and|y) [§%] )?(?:for|para|en|in|on|del?|a la de|(?:al|el|la) de)$/;
const STRONG_BREAK = holds("[;—]", anyOf("but, while, whereas, although, though, pero, mientras, aunque"));
const WEAK_BREAK = holds("[,:)]", anyOf("and, y"));
const PRONOUN_FIRST = startsWith(
  ` *${anyOf("it, its, (?:this|that)(?= +(?:is|was|has|one|bug|flaw|issue|cve|vuln\\w+))|that's, su, esta, este")}`,
);
const BACK_TO_TOPIC = /(?:[,;]|\b(?:and|but|although|pero)) (?:its?|this|est[ae])\b/;
const MAY_GO_BACK = /\b(?:because|porque|y ademas)\b/;
const COMPARING = holds(
  anyOf(
    "against, compared, versus, vs, than, others?, rest, respectively",
    "frente, otr[oa]s?, resto, demas, respectivamente",
  ),
);
const ANOTHER = holds(
  anyOf("sibling, twin, companion, predecessor, successor, another, hermana, gemela, predecesora?"),
);
const COMPARED =
  /(?:\b(?:against|versus|vs\.?|compared (?:to|with)|frente al?|contra)|\b(?:higher|lower|mayor|menor)\b.*[§%] (?:to|a))(?: (?:an?|un|el|the|about|roughly|only|just))*$/;
/** "And four older issues" or "only one" brings in flaws that it does not name. */
const COUNTED = holds(
  `${anyOf("and, y, by, plus")} ${anyOf("two, three, four, five, six, dos, tres, cuatro, cinco, seis")} (?:\\S+ ){0,2}${anyOf("issues, bugs, flaws, advisories, cves, findings, avisos, fallos, problemas")}`,
  `${anyOf("plus, followed by, mas")} ${anyOf("an?, one, una?")}`,
  anyOf("(?:only|just|at least) one(?! of @), solo un[oa]"),
);
const CLOSE_CHARS = 50;
const OWN_BRACKET = /^(?:'s.{0,30}|\([^()]*|at|with|con)$/;

/** A passage, with what each of its values is about. */
export class Scene {
  readonly passage: Passage;
  readonly setting: Setting;
  readonly references: readonly Reference[];
  readonly #subjects = new Map<string, Subject>();

  constructor(passage: Passage, setting: Setting, references: readonly Reference[]) {
    this.passage = passage;
    this.setting = setting;
    this.references = references;
  }

  subjectAt(place: Place): Subject {
    const key = `${place.start} ${place.end}`;
    const subject = this.#subjects.get(key) ?? this.#findSubject(place);
    this.#subjects.set(key, subject);
    return subject;
  }

  #findSubject(place: Place): Subject {
    const { passage, references, setting } = this;
    const next = references.find(({ start }) => start >= place.end);
    if (next && SAID_FOR.test(passage.between(place.end, next.start))) return this.#exact(next);

    if (
      (next?.by === "pointer" || next?.by === "description") &&
      next.subject.flaws.length === 1 &&
      passage.between(place.end, next.start) === ""
    )
      return next.subject;
    // The second figure of "22% against 2%" is of some other flaw.
    if (COMPARED.test(passage.before(place))) return inDoubt();

    const earlier = references.filter(({ start }) => start < place.start);
    const last = earlier.at(-1);
    if (last?.isAside) {
      const gap = passage.between(last.end, place.start);
      if (
        OWN_BRACKET.test(gap) &&
        last.by !== "pointer" &&
        !/^(?:vs|versus|against|to|frente)\b/.test(passage.after(place))
      )
        return last.subject;
      if ((last.by !== "pointer" && !/[,;)]/.test(gap)) || /^, (?:which|whose|que|cuy)/.test(gap))
        return inDoubt(last.subject, this.topic);
    }
    const own = earlier.findLast(({ isAside }) => !isAside);
    if (COUNTED.test(passage.between(own?.end ?? passage.ownFrom, place.start)) && own?.by !== "pointer" && !next)
      return inDoubt();
    const returnsToTopic = own && BACK_TO_TOPIC.test(passage.between(own.end, place.start));
    if (returnsToTopic && (own.by === "pointer" ? own.subject.flaws.length > 1 : PRONOUN_FIRST.test(passage.masked))) {
      return setting.subject.isSure && !earlier.some(({ by, isAside }) => by === "name" && !isAside)
        ? setting.subject
        : inDoubt(setting.subject, ...earlier.map(({ subject }) => subject));
    }
    const firstOwn = earlier.find(({ isAside }) => !isAside);
    const mayGoBack =
      own &&
      firstOwn &&
      !isWithin(own.subject, firstOwn.subject) &&
      !isWithin(firstOwn.subject, own.subject) &&
      MAY_GO_BACK.test(passage.between(own.end, place.start));
    if (mayGoBack) return inDoubt(own.subject, firstOwn.subject);
    const ahead = references.find(({ start, isAside, by }) => start >= place.end && !isAside && by === "name");
    const gap = ahead ? passage.between(place.end, ahead.start) : ";";
    const current = own?.subject ?? setting.subject;
    if (!ahead || STRONG_BREAK.test(gap) || (current.isSure && isWithin(ahead.subject, current))) return current;
    // "A critical flaw (CVE-…)" has the value before the name.
    if (!current.isSure) return !own || !/\band\b|\by\b/.test(gap) ? ahead.subject : current;
    if (own?.by === "name" || PRONOUN_FIRST.test(passage.masked) || /\band\b|\by\b/.test(gap)) return current;
    return own && WEAK_BREAK.test(gap) ? current : ahead.subject;
  }

  /** Whether the passage leaves no other way to read whose value this is. */
  isPlainAt(place: Place): boolean {
    const { passage, references, setting } = this;
    const { flaws } = this.subjectAt(endOf(place));
    const last = references.findLast(({ start }) => start < place.end);
    const gap =
      last?.by === "name" && isWithin({ flaws }, last.subject) ? passage.between(last.end, place.start) : undefined;
    if (COMPARING.test(passage.masked)) return gap !== undefined && OWN_BRACKET.test(gap);
    if (gap !== undefined && gap.length < CLOSE_CHARS && !STRONG_BREAK.test(gap)) return true;
    const isOfOne = references.every(
      ({ subject, by }) => (by === "name" || by === "product") && isWithin(subject, { flaws }),
    );
    const goesOn =
      setting.isConfined || passage.ownFrom > 0 || PRONOUN_FIRST.test(passage.masked) || FIELD.test(passage.text);
    return isOfOne && (references.length > 0 || goesOn) && !ANOTHER.test(passage.masked);
  }

  /** What a version acts on, as in "2.3.1 fixes both". Undefined if the rest of its clause names nothing. */
  objectOf(place: Place): Subject | undefined {
    const next = this.references.find(({ start, by }) => start >= place.end && by !== "product");
    const gap = next ? this.passage.between(place.end, next.start) : ";";
    const isApart = STRONG_BREAK.test(gap) || /§|(?<!^),|^,(?! (?:which|que|the|la)\b)|\b(?:and|y)\b|^\)/.test(gap);
    return !next || isApart || next.isAside ? undefined : this.#exact(next);
  }

  /** The key of the product that a version belongs to, if one was named. */
  productAt({ start }: Place): string | undefined {
    const { passage } = this;
    const next = passage.tokens.find((token) => token.start > start);
    const isForNext =
      next?.form === "product" &&
      /^§ (?:for|para|on|de|en|in)(?: the| el| la)?$/.test(passage.between(start, next.start));
    const named = isForNext
      ? next
      : passage.tokens.findLast((token) => token.form === "product" && token.start < start);
    const isInClause = (token: Token): boolean =>
      token.start > start && /^[^,;§]*\b(?:in|en)$/.test(passage.between(start + 1, token.start));
    return (named ?? passage.own("product").find(isInClause))?.text ?? this.setting.product;
  }

  get lastProduct(): string | undefined {
    return this.passage.tokens.findLast(({ form }) => form === "product")?.text ?? this.setting.product;
  }

  /** What the sentences after it go on about. */
  get topic(): Subject {
    const { references, setting, passage } = this;
    const own = references.filter(({ isAside }) => !isAside);
    const named = own.filter(({ by }) => by === "name");
    const subjects = (named.length > 0 ? named : own).map(({ subject }) => subject);
    const narrowest = subjects.filter(
      (one) => one.isSure || !subjects.some((other) => other.isSure && isWithin(other, one)),
    );
    const [first] = narrowest;
    if (!first) return setting.subject;
    // A flaw that was never looked up, and does not open its sentence, is mentioned in passing.
    const isInPassing =
      flawsOf(narrowest).every(({ evidenceId }) => evidenceId === "") &&
      passage.between(0, named[0]?.start ?? 0).length > CLOSE_CHARS / 2;
    if (isInPassing) return setting.subject;
    // A flaw that comes up only after "but" need not be the one that the next sentence goes on about.
    const isLate =
      PRONOUN_FIRST.test(passage.masked) ||
      (named.length === 0 && STRONG_BREAK.test(passage.between(0, own[0]?.start ?? 0)));
    if (setting.subject.isSure && isLate && !isWithin(first, setting.subject)) {
      return inDoubt(setting.subject, ...narrowest);
    }
    return flawsOf(narrowest).length === first.flaws.length ? carried(first) : inDoubt(...narrowest);
  }

  /** "The open redirect (CVE-…)" is what its id says. */
  #exact(reference: Reference): Subject {
    const next = this.references.find(({ start }) => start >= reference.end);
    const isNamedNext = next?.by === "name" && /^[(,]?$/.test(this.passage.between(reference.end, next.start));
    return reference.by !== "name" && isNamedNext ? next.subject : reference.subject;
  }
}
