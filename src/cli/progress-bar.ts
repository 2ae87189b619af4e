import { cutText, printable } from "../core/text.ts";
import { fitted } from "./views/width.ts";

interface Progress {
  label: string;
  done: number;
  total: number | null;
}

const BAR_CELLS = 24;
const REDRAW_MS = 80;
const ERASE_LINE = "\r\x1b[2K";

/** One line that redraws itself. Off a terminal it draws nothing, so that logs stay clean. */
export function progressBar(stream: NodeJS.WriteStream): { show(progress: Progress): void; clear(): void } {
  let drawn: { label: string; at: number } | undefined;
  return {
    show({ label, done, total }) {
      if (!stream.isTTY || (drawn?.label === label && Date.now() - drawn.at < REDRAW_MS)) return;
      drawn = { label, at: Date.now() };
      const fraction = total ? Math.min(1, done / total) : undefined;
      const bar =
        fraction === undefined
          ? "… "
          : `${"█".repeat(Math.round(fraction * BAR_CELLS)).padEnd(BAR_CELLS, "░")} ${String(Math.floor(fraction * 100)).padStart(3)}% `;
      stream.write(ERASE_LINE + fitted(bar + printable(label), (stream.columns || 80) - 1, cutText));
    },
    clear() {
      if (drawn) stream.write(ERASE_LINE);
      drawn = undefined;
    },
  };
}
