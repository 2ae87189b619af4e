import * as z from "zod";
import { invalidInput } from "../../core/problem.ts";
import { counted, cutText } from "../../core/text.ts";
import type { Tool } from "../../core/tool.ts";
import { messages } from "../messages.ts";
import { linesOf } from "../replace.ts";
import { holdsPrivateKey } from "../secret-files.ts";
import { decodeText, noSuchFile, readBytes } from "../text-file.ts";
import { guardsReading, type Place } from "../workspace.ts";
import { LOCAL, type Machine } from "./local.ts";

const MAX_LINES = 2000;
const MAX_LINE_CHARS = 2000;
const NOTICE_CHARS = 120;

const Input = z.object({
  path: z.string().min(1),
  from: z.int().min(1).default(1).describe("The first line to show"),
  limit: z.int().min(1).max(MAX_LINES).default(500).describe("How many lines"),
});

const Output = z.object({ path: z.string(), from: z.int(), lines: z.array(z.string()), total_lines: z.int() });

export function readTool(machine: Machine): Tool<z.infer<typeof Input>, z.infer<typeof Output>> {
  return {
    ...LOCAL,
    name: "read",
    description:
      "Read a text file, with line numbers. Outside the workspace, or for a likely secret, the user is asked.",
    input: Input,
    output: Output,
    paging: "own",
    target: ({ path }) => path,

    async run({ path, from, limit }, { signal }) {
      const place = await machine.workspace.locate(path);
      const lines = linesOf(await readText(machine, place, signal));
      if (from > Math.max(1, lines.length)) throw invalidInput(messages.past_last_line({ lines: lines.length }));
      return {
        path: place.shown,
        from,
        lines: lines.slice(from - 1, from - 1 + limit).map(shortLine),
        total_lines: lines.length,
      };
    },

    render({ path, from, lines, total_lines }, maxChars) {
      if (total_lines === 0) return `${path} is empty.`;
      const room = maxChars - NOTICE_CHARS;
      let text = "";
      let next = from;
      for (const line of lines) {
        const numbered = `${next}\t${line}\n`;
        if (text !== "" && text.length + numbered.length > room) break;
        text += numbered.length > room ? `${cutText(numbered, room)} [cut]\n` : numbered;
        next++;
      }
      return next > total_lines
        ? text.slice(0, -1)
        : `${text}[Lines ${from}-${next - 1} of ${total_lines}. For more, call read with from=${next}.]`;
    },
  };
}

/** Approval comes first, so that not even a file's existence is told without it. */
export async function readText({ permissions }: Machine, place: Place, signal: AbortSignal): Promise<string> {
  await permissions.toRead(place, signal);
  const bytes = await readBytes(place);
  if (!bytes) throw noSuchFile(place);
  const text = decodeText(bytes)?.text;
  if (text === undefined) throw invalidInput(messages.cannot_read_binary({ path: place.shown }));
  if (!guardsReading(place) && holdsPrivateKey(text)) await permissions.toRead({ ...place, concern: "secret" }, signal);
  return text;
}

function shortLine(line: string): string {
  const excess = line.length - MAX_LINE_CHARS;
  return excess > 0 ? `${cutText(line, MAX_LINE_CHARS)} [${counted(excess, "more character")}]` : line;
}
