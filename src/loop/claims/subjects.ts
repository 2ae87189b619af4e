/** Decides which CVE or advisory a statement is about. Where that is in doubt the answer is none, and nothing is marked. */
import type { Block } from "./blocks.ts";
import type { Dossier } from "./evidence.ts";
import { type Mention, mentionsIn } from "./ids.ts";
import { anyOf, textAfter, textBefore } from "./plain.ts";
import type { Statement } from "./statement.ts";

/** The id that the text is on. Null where it is on several, or on something else; undefined where it has named none. */
export type Topic = string | null | undefined;

/** An id that is named only for comparison: "unlike CVE-…", "an incomplete fix for CVE-…". */
const ASIDE = new RegExp(
  `${anyOf(
    ...[
      "unlike",
      "like",
      "than",
      "(?:similar|related|compared) (?:to|with)",
      "(?:incomplete|partial) (?:fix|patch) (?:for|of)",
    ],
    ...["(?:bypass|variant|regression) of", "(?:chained|combined|confused) with", "see(?: also)?", "after", "follows"],
    ...[
      "a diferencia del?",
      "(?:igual|mas \\w+) que",
      "como",
      "similar al?",
      "(?:relacionad|encadenad)[oa] con",
      "variante del?",
      "incomplet[oa] del?",
    ],
  )}:? ?$`,
);
const JOINER = /^[ ,/&]*(?:(?:and|or|nor|y|e|o|ni|como) +)?$/;
const EACH = new RegExp(anyOf("both", "all", "each", "neither", "amb[oa]s", "tanto", "tod[oa]s", "ni"));
const OTHERS = new RegExp(
  anyOf(
    ...[
      "both",
      "neither",
      "none",
      "all (?:of|are|three|four|five)",
      "they",
      "these",
      "those",
      "others?",
      "another",
      "the rest",
      "former",
      "latter",
      "any",
      "typical\\w*",
      "usually",
    ],
    ...[
      "amb[oa]s",
      "tod[oa]s l[oa]s",
      "ningun[oa]",
      "otr[oa]s?",
      "l[oa]s demas",
      "el resto",
      "estas",
      "estos",
      "cualquier",
      "suelen?",
    ],
  ),
);
const FIELD = new RegExp(
  `^\\W*(?:\\w+ ){0,2}${anyOf(
    ...[
      "cvss\\w*",
      "epss",
      "kev",
      "cisa",
      "percentile?",
      "severity",
      "score",
      "fix\\w*",
      "patch\\w*",
      "upgrade",
      "remediation",
    ],
    ...["gravedad", "severidad", "puntuacion", "correg\\w+", "correccion", "solucion", "parche", "actuali\\w+"],
  )}`,
);

/** The one thing that these ids name, aliases being one. */
export function topicOf(mentions: readonly Mention[], dossier: Dossier): Topic {
  const [first] = mentions;
  if (!first) return undefined;
  if (!mentions.every(({ id }) => dossier.areAliases(id, first.id))) return null;
  return (mentions.find(({ id }) => id.startsWith("cve-")) ?? first).id;
}

/** What a sentence leaves the next one to be about. */
export function topicAfter(sentence: string, before: Topic, dossier: Dossier): Topic {
  const mentions = mentionsIn(sentence);
  const topic = topicOf(
    mentions.filter((mention) => !isAside(sentence, mention)),
    dossier,
  );
  if (topic !== undefined) return topic;
  return mentions.every(({ id }) => before && dossier.areAliases(id, before)) ? before : null;
}

/** The ids of which a statement is said: one, or several after "both", or none. */
export function subjectsOf(statement: Statement, sentence: string, topic: Topic, dossier: Dossier): string[] {
  const mentions = mentionsIn(sentence);
  if (mentions.length === 0) return topic && !OTHERS.test(textBefore(sentence, statement.start)) ? [topic] : [];
  if (/\brespectiv/.test(sentence)) return [];

  const next = mentions.find(({ start }) => start >= statement.end);
  const isForNext = next && /^(?: ?\([^()]*\))? +(?:for|para) +$/.test(sentence.slice(statement.end, next.start));
  const only = topicOf(mentions, dossier);
  if (only)
    return isForNext ||
      !mentions.every((mention) => isAside(sentence, mention)) ||
      isInBracketsAfter(mentions, statement, sentence)
      ? [only]
      : [];
  if (isForNext) return isJoined(sentence, next, mentions[mentions.indexOf(next) + 1]) ? [] : [next.id];

  const earlier = mentions.filter(({ end }) => end <= statement.start);
  const last = earlier.at(-1);
  if (!last || (isAside(sentence, last) && !isInBracketsAfter(earlier, statement, sentence))) return [];
  const group = [last];
  for (const mention of earlier.slice(0, -1).reverse()) {
    if (!isJoined(sentence, mention, group[0])) break;
    group.unshift(mention);
  }
  if (topicOf(group, dossier)) return hasOwnClause(sentence, last, earlier, statement, dossier) ? [last.id] : [];
  const around = textBefore(sentence, group[0]?.start ?? 0).slice(-12) + sentence.slice(last.end, statement.start);
  return EACH.test(around) ? group.map(({ id }) => id) : [];
}

/** In "A, which led to B, scores 9.8" the nearest id is not the subject: its clause has closed. */
function hasOwnClause(
  sentence: string,
  last: Mention,
  earlier: Mention[],
  { start }: Statement,
  dossier: Dossier,
): boolean {
  if (topicOf(earlier, dossier)) return true;
  const opensClause =
    /(?:[,;:—–]|\b(?:and|but|while|whereas|y|pero|que|then|by|with|con|de|for|para)) ?(?:the |el |la )?$/;
  const since = sentence.slice(last.end, start);
  return opensClause.test(textBefore(sentence, last.start)) && !/^ *(?:\)|, *(?!which|que|with|con))/.test(since);
}

function isAside(sentence: string, { start }: Mention): boolean {
  return ASIDE.test(textBefore(sentence, start));
}

function isJoined(sentence: string, left: Mention, right: Mention | undefined): boolean {
  return right !== undefined && JOINER.test(sentence.slice(left.end, right.start));
}

function isInBracketsAfter(mentions: Mention[], { start }: Statement, sentence: string): boolean {
  return mentions.some(({ end }) => end <= start && /^ *\([^()]*$/.test(sentence.slice(end, start)));
}

/** Follows the topic down the answer's outline: from a heading to its paragraphs, and from an item to those under it. */
export class Outline {
  readonly #frames: { depth: number; topic: Topic }[] = [];
  readonly #whole: Topic;

  /** `whole` is what the answer is about if it names one thing only. */
  constructor(whole: Topic) {
    this.#whole = whole;
  }

  /** The topic with which a block begins. */
  enter({ kind, depth, text }: Block): Topic {
    // A list's next item is about something else, unless it is one more field: "- CVE: …", "- CVSS: …".
    const goesOn = kind === "paragraph" || (kind !== "heading" && FIELD.test(textAfter(text, 0)));
    while ((this.#frames.at(-1)?.depth ?? 0) >= (goesOn ? depth + 1 : depth)) this.#frames.pop();
    return this.#frames.length > 0 ? this.#frames.at(-1)?.topic : this.#whole;
  }

  /** `topic` is the one with which the block ended. */
  leave({ depth, text }: Block, topic: Topic): void {
    const [first] = mentionsIn(text);
    if (!first) return;
    const outer = this.#frames.findLast((frame) => frame.depth < depth)?.topic;
    // Under a heading on one CVE, another that is named in passing does not take over, but it leaves a doubt.
    const isInPassing = Boolean(outer) && outer !== topic && /\w/.test(text.slice(0, first.start));
    if (this.#frames.at(-1)?.depth === depth) this.#frames.pop();
    this.#frames.push({ depth, topic: isInPassing ? null : topic });
  }
}
