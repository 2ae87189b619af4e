/** Decides which CVE or advisory a statement is about. Where that is in doubt the answer is none, and nothing is marked. */
import type { Dossier } from "./evidence.ts";
import { type Mention, mentionsIn } from "./ids.ts";
import { anyOf, endsWith, holds } from "./pattern.ts";
import { textAfter, textBefore } from "./plain.ts";
import type { Statement } from "./statement.ts";

/** The id that the text is on. Null where it is on several, or on something else; undefined where it has named none. */
export type Topic = string | null | undefined;

const COMPARED_WITH = anyOf(
  "unlike, like, than, (?:similar|related|compared) (?:to|with), (?:incomplete|partial) (?:fix|patch) (?:for|of)",
  "(?:bypass|variant|regression) of, (?:chained|combined|confused) with, see(?: also)?, after, follows",
  "a diferencia del?, (?:igual|mas \\w+) que, como, similar al?, (?:relacionad|encadenad)[oa] con",
  "variante del?, incomplet[oa] del?",
);
/** Before an id that is named only for comparison: "unlike CVE-…", "an incomplete fix for CVE-…". */
const ASIDE = endsWith(`${COMPARED_WITH}:? ?`);
/** Between a statement and an id after it: "9.8 for CVE-…", "2.15.0 fixes CVE-…". */
const FOR_NEXT = /^(?: ?\([^()]*\))? +(?:for|para|fixes|corrige) +$/;
const JOINER = /^[ ,/&]*(?:(?:and|or|nor|y|e|o|ni|como) +)?$/;
const EACH = holds(anyOf("both, all, each, neither, amb[oa]s, tanto, tod[oa]s, ni"));
const OTHERS = holds(
  anyOf(
    "both, neither, none, all (?:of|are|three|four|five), they, these, those, others?, another, the rest",
    "former, latter, any, typical\\w*, usually",
    "the (?:first|second|third|last) (?:one|is|has), one of the (?:two|three), (?:la|el) (?:primer|segund)[oa] (?:es|esta|tiene)",
    "amb[oa]s, tod[oa]s l[oa]s, ningun[oa], otr[oa]s?, l[oa]s demas, el resto, estas, estos, cualquier, suelen?",
  ),
);
const PRONOUN = /^\W*(?:its?|this|su|est[ae])\b/;
const NAMED_SUBJECT = /(?:^|,) *([a-z][\w-]+) +(?:has|had|scores|scored|is|was|tiene|tuvo|obtuvo)\b/;
const NO_NAME = holds(
  anyOf(
    "it, this, that, which, there, and, but, cvss\\w*, epss, kev, nvd, cisa, severity, score",
    "exploitation, percentile, version, est[aeo], que, no, ya, pero, tambien, ademas, actualmente",
  ),
);

/** The one thing that these ids name, aliases being one. */
export function topicOf(mentions: readonly Mention[], dossier: Dossier): Topic {
  const [first] = mentions;
  if (!first) return undefined;
  if (!mentions.every(({ id }) => dossier.areAliases(id, first.id))) return null;
  return (mentions.find(({ id }) => id.startsWith("cve-")) ?? first).id;
}

/** As in "Heartbleed scores 7.5": a name that the answer has not put beside the topic's id may be another flaw's. */
export function speaksOfAnother(sentence: string, topic: string, plain: string): boolean {
  const name = NAMED_SUBJECT.exec(sentence)?.[1];
  if (name === undefined || NO_NAME.test(name) || mentionsIn(sentence).length > 0) return false;
  const at = plain.indexOf(topic);
  const nearby = (textBefore(plain, at) + textAfter(plain, at)).split(/[.!?] |\n/);
  return at >= 0 && !nearby.some((part) => part.includes(topic) && part.includes(name));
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
  const isForNext = next && FOR_NEXT.test(sentence.slice(statement.end, next.start));
  const only = topicOf(mentions, dossier);
  if (only) {
    // "It was followed by CVE-…, and scores 9.8" goes on about the topic.
    const goesOn = Boolean(topic) && topic !== only && PRONOUN.test(sentence);
    const isInPassing = goesOn || mentions.every((mention) => isAside(sentence, mention));
    return !isInPassing || isForNext || isInBracketsAfter(mentions, statement, sentence) ? [only] : [];
  }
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
  statement: Statement,
  dossier: Dossier,
): boolean {
  if (topicOf(earlier, dossier) || isInBracketsAfter([last], statement, sentence)) return true;
  const opensClause =
    /(?:[,;:—–]|\b(?:and|but|while|whereas|y|pero|que|then|by|with|con|de|for|para)) ?(?:the |el |la )?$/;
  const since = sentence.slice(last.end, statement.start);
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
