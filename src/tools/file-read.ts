import * as z from "zod";
import { cutText } from "../core/text.ts";
import type { Files } from "../research/files/files.ts";
import { placeOf, readText } from "../research/files/reading.ts";
import { FileText } from "../research/files/schema.ts";
import { fileId, fileTarget, innerPath } from "./files/arguments.ts";
import { lines, listed, nameOf } from "./files/wording.ts";
import type { ResearchTool } from "./outputs.ts";

const MAX_CHUNKS = 50;
const FOOTER_CHARS = 200;

const Input = z.object({
  file_id: fileId,
  from: z.int().min(0).optional().describe("The number of the first chunk. Default: 1"),
  limit: z.int().min(1).max(MAX_CHUNKS).optional().describe("How many chunks. Default: as many as fit"),
  path: innerPath,
  offset: z
    .int()
    .min(0)
    .max(4000)
    .optional()
    .describe("Only to continue a chunk that was cut: the number that it gave"),
});

export function fileReadTool(files: Files, resultChars: number): ResearchTool<"file_read", z.infer<typeof Input>> {
  return {
    name: "file_read",
    description:
      "Reads an attachment's extracted text in numbered chunks, each with its file and line. Text inside archives " +
      "and mail is included. For a long file, use file_search first and read around the chunk that it names.",
    input: Input,
    output: FileText,
    reachesNetwork: false,
    paging: "own",
    target: fileTarget,
    sends: () => [],
    run: async ({ file_id, limit = MAX_CHUNKS, ...request }, caller) =>
      readText(await files.open(caller, file_id), { ...request, limit, maxChars: resultChars }),
    render,
  };
}

function render({ name, chunks, offset, total, next, gaps }: FileText, maxChars: number): string {
  const head = cutText(lines(nameOf(name), listed("Not in this text", gaps, 3)), Math.floor(maxChars / 4));
  const [first] = chunks;
  if (!first) return `${head}\nNo text was extracted here. That says nothing about what the file shows or does.`;

  let text = head;
  const footer = (last: number, from: number | null): string =>
    `${text}\n[Chunks ${first.number}-${last} of ${total}${from === null ? ": the end." : `. For more, call file_read with from=${from}.`}]`;
  let last = first.number;
  for (const chunk of chunks) {
    const heading = `\n--- chunk ${chunk.number}, ${nameOf(placeOf(chunk))} ---\n`;
    const room = maxChars - FOOTER_CHARS - text.length - heading.length;
    if (chunk.text.length > room && chunk !== first) return footer(last, chunk.number);
    const shown = cutText(chunk.text, Math.max(room, 2));
    text += heading + shown;
    if (shown.length < chunk.text.length) {
      return `${text}\n[This chunk was cut. For more, call file_read with from=${chunk.number} and offset=${offset + shown.length}.]`;
    }
    last = chunk.number;
  }
  return footer(last, next);
}
