import { type Block, blocksOf } from "./blocks.ts";
import type { Claim } from "./claim.ts";
import { Dossier, type Evidence, emptyFacts, type Facts } from "./evidence.ts";
import { figuresIn } from "./figures.ts";
import { fixesIn } from "./fixes.ts";
import { displayId, mentionsIn } from "./ids.ts";
import { judge, type Verdict } from "./judge.ts";
import { kevStatementsIn } from "./kev.ts";
import { Outline } from "./outline.ts";
import { anyOf, endsWith } from "./pattern.ts";
import { plainOf, type Span, sentencesOf, textBefore } from "./plain.ts";
import type { Statement } from "./statement.ts";
import { speaksOfAnother, subjectsOf, type Topic, topicAfter, topicOf } from "./subjects.ts";

/** A sentence, or a table's cell with its heading put before it. */
interface Passage extends Span {
  /** Where the answer's own text begins, after such a heading. */
  ownFrom: number;
  topic: Topic;
  /** Where a package may be named: the sentence itself, or the cell's row. */
  context: string;
}

const SUPPOSED_OR_FORMER = anyOf(
  "if, whether, unless, would, initially, originally, previously",
  "si, inicialmente, originalmente",
);
/** Such a word counts within its own clause. */
const NOT_ASSERTED = endsWith(`${SUPPOSED_OR_FORMER}[^,;:]*`);
const MAX_CUE_CHARS = 40;
/** No sentence of prose is as long, and the work on one grows with the square of its length. */
const MAX_PASSAGE_CHARS = 2000;

/**
 * Compares the ids, CVSS and EPSS figures, KEV statements and fixed versions in a model's answer with the results of
 * its conversation's tools. Pure. The claims are in the order of the answer, and never overlap.
 */
export function checkClaims(answer: string, evidence: readonly Evidence[]): Claim[] {
  const plain = plainOf(answer);
  const dossier = new Dossier(evidence);
  const claims = mentionsIn(plain).map(({ id, start, end }): Claim => {
    const evidence_id = dossier.sightings.get(id) ?? null;
    const kind = id.startsWith("cve-") ? "cve_id" : "advisory_id";
    const status = evidence_id === null ? "unsupported" : "supported";
    return { text: answer.slice(start, end), status, kind, start, end, evidence_id, recorded: null };
  });
  for (const passage of passagesOf(answer, plain, dossier)) claims.push(...claimsIn(passage, answer, dossier));
  return withoutOverlaps(claims);
}

function* passagesOf(answer: string, plain: string, dossier: Dossier): Generator<Passage> {
  const outline = new Outline(topicOfWhole(plain, dossier));
  for (const block of blocksOf(answer, plain)) {
    let topic = outline.enter(block);
    if (block.cells) {
      const own = topicOfRow(block, dossier);
      topic = own === undefined ? topic : own;
      yield* cellPassages(block, topic, dossier);
    } else {
      for (const sentence of sentencesOf(block)) {
        if (topic && speaksOfAnother(sentence.text, topic, plain)) topic = null;
        yield { ...sentence, ownFrom: 0, topic, context: sentence.text };
        topic = topicAfter(sentence.text, topic, dossier);
      }
    }
    outline.leave(block, topic);
  }
}

/** An answer that names no id is about the conversation's only record, if it has just one. */
function topicOfWhole(plain: string, dossier: Dossier): Topic {
  const mentions = mentionsIn(plain);
  return topicOf(mentions.length > 0 ? mentions : mentionsIn([...dossier.records.keys()].join(" ")), dossier);
}

function topicOfRow({ cells = [] }: Block, dossier: Dossier): Topic {
  return topicOf(cells.map(({ text }) => mentionsIn(text)).find((mentions) => mentions.length > 0) ?? [], dossier);
}

/** A cell is read as "heading: cell". Where the ids head the columns, or the table lists fields, its row heads it. */
function* cellPassages({ cells = [], text: row }: Block, rowTopic: Topic, dossier: Dossier): Generator<Passage> {
  for (const [column, { start, text, heading }] of cells.entries()) {
    const columnTopic = topicOf(mentionsIn(heading), dossier);
    const listsFields = cells.filter((cell) => cell.heading !== "" || cell.text.trim() !== "").length === 2;
    const side = cells[0]?.text.trim() ?? "";
    const isHeadedByRow = column > 0 && mentionsIn(side).length === 0 && (columnTopic !== undefined || listsFields);
    const label = `${isHeadedByRow ? side : heading}: `;
    const topic = columnTopic === undefined ? rowTopic : columnTopic;
    yield { start: start - label.length, text: label + text, ownFrom: label.length, topic, context: row };
  }
}

function claimsIn(passage: Passage, answer: string, dossier: Dossier): Claim[] {
  const { text, ownFrom } = passage;
  if (text.length > MAX_PASSAGE_CHARS || /\?\s*$/.test(text)) return [];
  return [...figuresIn(text), ...kevStatementsIn(text), ...fixesIn(text)].flatMap((statement) => {
    if (statement.start < ownFrom || NOT_ASSERTED.test(textBefore(text, statement.start))) return [];
    const verdicts = factsFor(statement, passage, dossier).map((facts) => verdictOn(statement, facts, text, dossier));
    const verdict = verdicts.find((one) => one?.status !== "supported") ?? verdicts[0];
    if (!verdict || verdicts.includes(undefined)) return [];
    const start = passage.start + startOf(statement, passage, answer);
    const end = passage.start + statement.end;
    return [{ text: answer.slice(start, end), kind: statement.kind, start, end, ...verdict }];
  });
}

function factsFor(statement: Statement, { text, topic, context }: Passage, dossier: Dossier): Facts[] {
  const ids = subjectsOf(statement, text, topic, dossier);
  const ofIds = ids.map((id) => dossier.records.get(id) ?? emptyFacts(id, displayId(id)));
  if (statement.kind !== "fixed_version") return ofIds;
  // "Upgrade lodash to 4.17.21" is about the package, whichever of its flaws was named last.
  if (ofIds.length > 0 && !(statement.isAdvice && mentionsIn(context).length === 0)) return ofIds;
  const words = new Set(context.split(/[\s|,;()]+/).map((word) => word.replace(/[.:]$|(?<=.)@.*/, "")));
  const named = [...dossier.packages].filter(([name]) => words.has(name) || words.has(name.replace(/^.*:/, "")));
  return named.length === 1 ? named.map(([, facts]) => facts) : ofIds;
}

/** Undefined where the figure may have come from a page or a file, which code cannot read with any certainty. */
function verdictOn(statement: Statement, facts: Facts, text: string, dossier: Dossier): Verdict | undefined {
  const verdict = judge(statement, facts);
  if (verdict.status !== "unsupported" || (statement.kind === "kev" && !statement.listed)) return verdict;
  const figure = text
    .slice(statement.start, statement.end)
    .replace(",", ".")
    .replace(/^v| ?%$/g, "");
  const wordings = statement.kind === "kev" ? ["kev", "known exploited"] : [figure];
  return [...facts.ids].some((id) => wordings.some((words) => dossier.proseHolds(id, words))) ? undefined : verdict;
}

/** A claim takes in the words that introduce it, unless they are far off or Markdown or an id lies between. */
function startOf({ cueStart, start }: Statement, passage: Passage, answer: string): number {
  if (cueStart < passage.ownFrom || start - cueStart > MAX_CUE_CHARS) return start;
  const between = answer.slice(passage.start + cueStart, passage.start + start);
  return /[*`[\]_/]|\([^)]*$/.test(between) || mentionsIn(passage.text.slice(cueStart, start)).length > 0
    ? start
    : cueStart;
}

function withoutOverlaps(claims: Claim[]): Claim[] {
  let end = 0;
  return claims
    .sort((a, b) => a.start - b.start)
    .filter((claim) => {
      if (claim.start < end) return false;
      end = claim.end;
      return true;
    });
}
