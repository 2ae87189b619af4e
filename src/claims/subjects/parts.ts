import { type Block, blocksOf } from "../text/blocks.ts";
import { Passage } from "../text/passage.ts";
import { plainOf } from "../text/plain.ts";
import { sentencesOf } from "../text/span.ts";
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

export function partsOf(text: string, names: Names): Part[] {
  return blocksOf(text, plainOf(text)).map((block) => {
    const { cells = [{ ...block, heading: "" }] } = block;
    const side = cells[0]?.text.trim().slice(0, MAX_HEADING_CHARS) ?? "";
    const headings = cells.map(({ heading }) => heading.slice(0, MAX_HEADING_CHARS));
    const isHeadedBySide = block.kind === "row" && isTurned(headings, side, names);
    const sentencesIn = (cell: (typeof cells)[number], column: number): Sentence[] =>
      sentencesOf(cell).map((span) => {
        const heading = isHeadedBySide ? (column > 0 ? side : "") : headings[column];
        const passage = new Passage(span, text, names.index, heading);
        return { passage, named: namedIn(passage, names) };
      });
    return { block, cells: cells.map(sentencesIn), isHeadedBySide };
  });
}

/** Whether the flaws head the columns, or the table lists the fields of one. */
function isTurned([corner = "", first = "", ...others]: string[], side: string, names: Names): boolean {
  const namesFlaw = (text: string): boolean =>
    new Passage({ start: 0, text }, text.toUpperCase(), names.index).own("id", "nickname", "product").length > 0;
  if (namesFlaw(side) || /^v?\d/.test(side)) return false;
  return corner === "" || namesFlaw(first) || (others.length === 0 && HEADS_VALUES.test(first));
}

export function namedInPart({ cells }: Part): Subject[] {
  return cells.flat().flatMap(({ named }) => named.map(({ subject }) => subject));
}
