import { type Block, blocksOf } from "../text/blocks.ts";
import { Passage } from "../text/passage.ts";
import { plainOf } from "../text/plain.ts";
import { type Span, sentencesOf } from "../text/span.ts";
import { namedIn, type Reference } from "./named.ts";
import type { Names } from "./names.ts";
import type { Subject } from "./subject.ts";

/** A passage with its runs of ids and nicknames. */
export interface Sentence {
  passage: Passage;
  named: Reference[];
}

/** A block, cut into sentences. */
export interface Part {
  block: Block;
  /** A block that is not a table's row has one cell. */
  cells: Sentence[][];
  /** Of a row: its first cell says what the others give, as a column's heading usually does. */
  isHeadedBySide: boolean;
}

const MAX_HEADING_CHARS = 80;
const HEADS_VALUES = /^(?:|values?|details?|data|valor|detalles?|datos?|result\w*|answer|respuesta|info\w*)$/;

/** An answer that is only "9.8" or "No." says what it does through the line, or the question, before it. */
const BARE_REPLY = /^\W*(?:v?\d[\w.,%-]*(?: ?%| \(\w+\))?|(?:yes|no|si)(?:, [a-z' ]{1,15})?)\W*$/;
const PLAIN_QUESTION = /^(?!.*\b(?:and|or|y|o|not|no|\w+n't)\b).*\?\s*$/;

export function partsOf(text: string, names: Names, question: readonly Part[] = []): Part[] {
  const asked = question.at(-1)?.cells.at(-1)?.at(-1)?.passage.text.trim() ?? "";
  let prompt = PLAIN_QUESTION.test(asked) && asked.length <= MAX_HEADING_CHARS ? asked : "";
  return blocksOf(text, plainOf(text)).map((block) => {
    const part = block.cells ? rowOf(block, text, names) : proseOf(block, prompt, text, names);
    const line = block.text.trim();
    prompt =
      (block.kind === "heading" || line.endsWith(":")) && line.length <= MAX_HEADING_CHARS
        ? line.replace(/^#+|:$/g, "").trim()
        : "";
    return part;
  });
}

function proseOf(block: Block, prompt: string, text: string, names: Names): Part {
  const sentences = sentencesOf(block).map((span, at) =>
    sentenceOf(span, at === 0 && BARE_REPLY.test(span.text) ? prompt : "", text, names),
  );
  return { block, cells: [sentences], isHeadedBySide: false };
}

function rowOf(block: Block, text: string, names: Names): Part {
  const { cells = [] } = block;
  const side = cells[0]?.text.trim().slice(0, MAX_HEADING_CHARS) ?? "";
  const headings = cells.map(({ heading }) => heading.slice(0, MAX_HEADING_CHARS));
  const isHeadedBySide = block.kind === "row" && isTurned(headings, side, names);
  const headingOf = (column: number): string => (isHeadedBySide ? (column > 0 ? side : "") : (headings[column] ?? ""));
  return {
    block,
    cells: cells.map((cell, column) =>
      sentencesOf(cell).map((span) => sentenceOf(span, headingOf(column), text, names)),
    ),
    isHeadedBySide,
  };
}

function sentenceOf(span: Span, heading: string, text: string, names: Names): Sentence {
  const passage = new Passage(span, text, names.index, heading);
  return { passage, named: namedIn(passage, names) };
}

/** Whether the flaws head the columns, or the table lists the fields of one. */
function isTurned([corner = "", first = "", ...others]: string[], side: string, names: Names): boolean {
  const namesFlaw = (text: string): boolean =>
    new Passage({ start: 0, text }, text.toUpperCase(), names.index).own("id", "nickname", "product").length > 0;
  if (namesFlaw(side) || /^v?\d/.test(side)) return false;
  return corner === "" || namesFlaw(first) || (others.length === 0 && HEADS_VALUES.test(first));
}

export function sentencesIn(parts: readonly Part[]): Sentence[] {
  return parts.flatMap(({ cells }) => cells.flat());
}

export function namedInPart({ cells }: Part): Subject[] {
  return cells.flat().flatMap(({ named }) => named.map(({ subject }) => subject));
}
