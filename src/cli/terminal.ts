import type { Settings } from "../app/settings.ts";

type Paint = (text: string) => string;

/** The width of an output and its colours, which are plain text unless it is a terminal. */
export interface Terminal {
  columns: number;
  bold: Paint;
  dim: Paint;
  red: Paint;
  green: Paint;
  yellow: Paint;
  blue: Paint;
  magenta: Paint;
  cyan: Paint;
}

const PIPED_COLUMNS = 100;

export function terminalOf(
  stream: { isTTY?: boolean; columns?: number },
  { variable }: Pick<Settings, "variable">,
): Terminal {
  const hasColour = stream.isTTY === true && variable("NO_COLOR") === undefined && variable("TERM") !== "dumb";
  const paint =
    (on: number, off: number): Paint =>
    (text) =>
      hasColour && text !== "" ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  return {
    get columns() {
      return Math.max(40, stream.columns || PIPED_COLUMNS);
    },
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    blue: paint(34, 39),
    magenta: paint(35, 39),
    cyan: paint(36, 39),
  };
}
