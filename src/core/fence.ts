import { cutText } from "./text.ts";

declare const fenced: unique symbol;

/** Text between untrusted-content markers. Only `fence` makes one, and a model is handed no other tool result. */
export type Fenced = string & { readonly [fenced]: true };

/** Room to leave for the two markers when a result has to fit a number of characters. */
export const FENCE_OVERHEAD_CHARS = 180;

const CUT_NOTICE = "\n[The rest was left out to fit the size limit.]";

// A model reads through look-alike brackets, spacing and invisible characters, so the pattern does too.
const GAP = "[\\s\\p{Cf}]";
const MARKER_START = new RegExp(
  `[<＜‹〈⟨﹤](?=(?:${GAP}|[/／\\\\]){0,32}${[..."untrusted"].join("\\p{Cf}{0,8}")})`,
  "giu",
);

/** Cuts first and marks last, so that the closing marker always survives. */
export function fence(tool: string, text: string, maxChars: number): Fenced {
  const id = crypto.randomUUID().replaceAll("-", "");
  const open = `<untrusted id="${id}" tool="${tool.replace(/[^\w.-]/g, "_").slice(0, 64)}">\n`;
  const close = `\n</untrusted id="${id}">`;
  const room = maxChars - open.length - close.length;
  const body = text.length > room ? cutText(text, room - CUT_NOTICE.length) + CUT_NOTICE : text;
  // One character stands in for one, so defusing cannot undo the cut.
  return (open + body.replace(MARKER_START, "[") + close) as Fenced;
}
