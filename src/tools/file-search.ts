import * as z from "zod";
import { counted } from "../core/text.ts";
import type { Files } from "../research/files/files.ts";
import { placeOf } from "../research/files/reading.ts";
import { FileSearch } from "../research/files/schema.ts";
import { MAX_HITS, searchFiles } from "../research/files/search.ts";
import { lines, listed, nameOf } from "./files/wording.ts";
import type { ResearchTool } from "./outputs.ts";

const Input = z.object({
  query: z.string().trim().min(1).max(400).describe("Words, or parts of words, as they stand in the text. No patterns"),
});

export function fileSearchTool(files: Files): ResearchTool<"file_search", z.infer<typeof Input>> {
  return {
    name: "file_search",
    description:
      "Finds the chunks that hold all the words, in any case, across all attachments and the files inside them. " +
      `Gives the total and up to ${MAX_HITS} places, each with its line and its chunk's number for file_read.`,
    input: Input,
    output: FileSearch,
    reachesNetwork: false,
    paging: "text",
    target: ({ query }) => query,
    sends: () => [],
    run: ({ query }, caller) => searchFiles(files, caller, query),
    render: ({ data, total, gaps }) =>
      lines(
        total === 0
          ? "No chunk of the extracted text holds all of those words. Try fewer or other words."
          : `Found in ${counted(total, "chunk")}${total > data.length ? `; the best ${data.length} follow. Add words to narrow it` : ""}.`,
        listed("Not searched, so unknown", gaps, 10),
        data.map((hit) => `--- ${nameOf(placeOf(hit))}, file_id ${hit.file_id}, chunk ${hit.number} ---\n${hit.text}`),
      ),
  };
}
