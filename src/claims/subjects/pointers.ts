/** Words that point at flaws by their place in the answer: "the first one", "the other two", "neither". */
import type { Flaw } from "../evidence/flaw.ts";
import type { Passage, Place } from "../text/passage.ts";
import { anyOf, either, startsWith } from "../text/pattern.ts";
import { inDoubt, type Subject, sure } from "./subject.ts";

/** What such words can point at. */
export interface Surroundings {
  /** The flaws in the order in which they were introduced. */
  order: readonly Flaw[];
  /** The last two flaws that were named. */
  latest: readonly Flaw[];
  topic: Subject;
  /** Sets of flaws that "all" may mean, the nearest first. */
  groups: readonly (readonly Flaw[])[];
}

const COUNTS = ["", "", "two|dos", "three|tres", "four|cuatro", "five|cinco", "six|seis", "seven|siete", "eight|ocho"];
const RANKS = ["first|primer[oa]?", "second|segund[oa]", "third|tercer[oa]?", "fourth|cuart[oa]", "fifth|quint[oa]"];
const COUNT = either(...COUNTS.slice(2));
const THE = "(?:the|these|those|el|l[oa]s?|al|del|est[oa]s|es[oa]s)";

/** After one of these, the words count something other than flaws. */
const OTHER_NOUN = anyOf(
  "(?:fixed|patched|safe|clean|affected|vulnerable|\\w+ed) \\w+",
  "versions?, releases?, builds?, branch(?:es)?, lines?, steps?",
  "things?, times?, options?, days?, weeks?, years?, servers?, hosts?, systems?",
  "apps?, scores?(?! +(?:§|an?|only|just|higher|lower)), sources?, parties, scorers, vendors?, ways?, cases?, hand",
  "users?, products?, platforms?, links?, fix(?:es)?(?! §| @)",
  "ranges?, dates?, deadlines?, machines?, environments?, numbers?",
  "versiones, ramas?, pasos?, vez, opcion(?:es)?, dias, semanas?",
  "anos, equipos, servidores, casos?, fuentes, puntuaciones, lado",
);
/** "The second" is a flaw before a verb or one of these, and otherwise it counts something else. */
const AFTER_A_RANK = anyOf(
  "one, cve, bug, flaw, issue, vulnerability, advisory, entry, finding, problem",
  "item, of, and, can, only, also, at, \\w+(?:s|ed|n't), had, came, went, got",
);
const POINTER = new RegExp(
  `\\b${either(
    `${THE} (?<end>first|last|top|bottom) (?<run>${COUNT})`,
    `${THE} (?<corrida>${COUNT}) (?<extremo>primer|ultim)[oa]s`,
    `${THE} (?<other>other|remaining|otr[oa]s?|demas|rest|resto|others)(?: (?<others>${COUNT}))?`,
    `${THE} (?<age>older|newer)(?= +(?:one|cve|bug|flaw)\\b)`,
    `(?<!\\bque +es +|\\b(?:which +is|that +is|that's) +)${THE} (?<rank>${RANKS.join("|")}|last|ultim[oa]|former|latter|middle)(?<!(?:st|nd|rd|th)(?= +(?!${AFTER_A_RANK})[a-z]))`,
    `(?<pair>both(?! +\\w+ +and\\b)|neither|either(?= one| of)|amb[oa]s)`,
    `(?:all (?:of )?(?:the(?:se)? )?|(?:none|each) of (?:the(?:se)? )?|${THE} )(?<count>${COUNT})(?<cves> cves?)?`,
    "(?<all>(?<!^ *(?:they|these|those) +)all(?! (?:the|your|you|it|but|that|of [§¶]|[§¶]))|none|each|every|them all|tod[oa]s(?! (?:l[oa]s|tus|sus))|ningun[oa]|cada un[oa])",
    "(?<=^ *)(?<they>they|their|these|those|(?:no )?(?:estan|son|tienen|figuran|aparecen))",
  )}\\b(?! +${OTHER_NOUN})(?<!\\bat all)`,
  "g",
);

const indexIn = (words: readonly string[], word = ""): number =>
  words.findIndex((forms) => forms !== "" && new RegExp(`^(?:${forms})$`).test(word));

const IS_A_FLAW = startsWith(
  anyOf("ones?, cves?, bugs?, flaws?, issues?, is, are, has, have, scores?, es, son, tienen?, no, estan?"),
);

export interface Pointer extends Place {
  resolve(surroundings: Surroundings): Subject | undefined;
}

export function pointersIn(passage: Passage): Pointer[] {
  return passage.find(POINTER).map(({ start, end, groups }) => ({
    start,
    end,
    resolve(surroundings) {
      const flaws = pointedAt(groups, surroundings);
      if (flaws?.length) return sure(flaws);
      const doubted = inDoubt({ flaws: surroundings.groups.flat() });
      // With one flaw in sight, "both" is said of something else, but "the others" may be flaws that were never looked up.
      return doubted.flaws.length > 1
        ? doubted
        : groups.other && IS_A_FLAW.test(passage.after({ start, end }))
          ? inDoubt()
          : undefined;
    },
  }));
}

function pointedAt(
  words: Record<string, string | undefined>,
  { order, latest, topic, groups }: Surroundings,
): readonly Flaw[] | undefined {
  const { end = words.extremo, run = words.corrida, other, others, age, rank, pair, count, cves, they } = words;
  if (end) {
    const length = indexIn(COUNTS, run);
    return length > order.length ? undefined : /^[ftp]/.test(end) ? order.slice(0, length) : order.slice(-length);
  }
  if (age) {
    const byId = order.toSorted((a, b) => (a.ids[0] ?? "").localeCompare(b.ids[0] ?? "", "en", { numeric: true }));
    return order.length === 2 ? byId.slice(age === "older" ? 0 : 1).slice(0, 1) : undefined;
  }
  if (rank === "former" || rank === "latter") return latest.slice(rank === "former" ? 0 : 1).slice(0, 1);
  if (rank === "middle") return order.length === 3 ? order.slice(1, 2) : undefined;
  if (rank) return order.length < 2 ? undefined : order.slice(indexIn(RANKS, rank)).slice(0, 1);
  if (other) {
    const size = others ? indexIn(COUNTS, others) : /^(?:other|otr[oa])$/.test(other) ? 1 : undefined;
    const rests = groups.map((group) => group.filter((flaw) => !topic.flaws.includes(flaw)));
    const unnamed = groups.map((group) => group.filter((flaw) => !order.includes(flaw)));
    return size ? [...(topic.isSure ? rests : []), ...unnamed].find((rest) => rest.length === size) : undefined;
  }
  if (they) return topic.flaws.length > 1 ? topic.flaws : undefined;
  const size = pair ? 2 : indexIn(COUNTS, count);
  const counted = cves ? groups.map((group) => group.filter(({ ids }) => ids[0]?.startsWith("cve-"))) : groups;
  return counted.find(({ length }) => (size > 0 ? length === size : length > 1));
}
