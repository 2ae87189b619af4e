import { stripVTControlCharacters } from "node:util";
import { excerpt } from "../../core/text.ts";

/** Latin letters and the signs that our own views draw. Each takes one column. */
const NARROW = /^[ -~¡-¬®-ɏ‐-‧←-↓─-▟✓✗]*$/;
/** Intl.Segmenter's time grows with the square of a text's length. */
const PIECES = /.{1,500}/gsu;

/** The columns that text takes on a terminal. A tab takes at least one, where string-width gives it none. */
export function visibleLength(text: string): number {
  const shown = (text.includes("\x1b") ? stripVTControlCharacters(text) : text).replaceAll("\t", " ");
  if (NARROW.test(shown)) return shown.length;
  // The build bundles this to run on first use: loading it would add a fifth to the time of a look-up.
  const { default: stringWidth }: typeof import("string-width") = require("string-width");
  return (shown.match(PIECES) ?? []).reduce((sum, piece) => sum + stringWidth(piece), 0);
}

/** Shortens text to some columns, with a function that shortens it to some characters. */
export function fitted(text: string, columns: number, shorten = excerpt): string {
  const line = shorten(text, columns);
  const excess = visibleLength(line) - columns;
  return excess > 0 ? fitted(shorten(line, line.length - Math.ceil(excess / 2)), columns, shorten) : line;
}
