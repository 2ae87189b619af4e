import * as z from "zod";
import { counted } from "../core/text.ts";
import type { Files } from "../research/files/files.ts";
import { disassembly } from "../research/files/inner-files.ts";
import { Disassembly } from "../research/files/schema.ts";
import { fileId, fileTarget, innerPath } from "./files/arguments.ts";
import { lines, nameOf } from "./files/wording.ts";
import type { ResearchTool } from "./outputs.ts";

const Input = z.object({
  file_id: fileId,
  start: Disassembly.shape.start.default("head").describe("head: the file's first 4 KB. entry: from its entry point"),
  path: innerPath,
});

export function disassembleTool(files: Files): ResearchTool<"disassemble", z.infer<typeof Input>> {
  return {
    name: "disassemble",
    description:
      "A preview of at most 200 instructions: the file's first 4 KB decoded as x86-64, which in an executable is " +
      'mostly its header. For its code, give start="entry". There is no decompiler and no flow graph.',
    input: Input,
    output: Disassembly,
    reachesNetwork: false,
    paging: "text",
    target: fileTarget,
    sends: () => [],
    run: async ({ file_id, start, path }, caller) => disassembly(await files.open(caller, file_id), start, path),
    render: ({ locator, start, arch, note, instructions }) =>
      lines(
        `${nameOf(locator)}, ${start === "head" ? "its first bytes" : "from its entry point"}, decoded as ${arch}: ` +
          counted(instructions.length, "instruction"),
        note,
        instructions.map(({ address, text }) => `${address}  ${text}`),
      ),
  };
}
