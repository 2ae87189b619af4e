import * as z from "zod";
import type { Tool } from "../../core/tool.ts";
import { lineEndOf, withLineEnds } from "../replace.ts";
import { Change, changeFile, renderChange } from "./change.ts";
import { LOCAL, type Machine } from "./local.ts";

const Input = z.object({ path: z.string().min(1), content: z.string() });

export function writeTool(machine: Machine): Tool<z.infer<typeof Input>, Change> {
  return {
    ...LOCAL,
    name: "write",
    description: "Create a file, or replace all of one. For part of a file, use edit. The user sees the diff.",
    input: Input,
    output: Change,
    paging: "own",
    target: ({ path }) => path,
    run: ({ path, content }, { signal }) =>
      changeFile(machine, path, (text = "") => withLineEnds(content, lineEndOf(text)), signal),
    render: renderChange,
  };
}
