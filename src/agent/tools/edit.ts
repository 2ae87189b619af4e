import * as z from "zod";
import { customIssue } from "../../core/input.ts";
import type { Tool } from "../../core/tool.ts";
import { messages } from "../messages.ts";
import { replaceOnce } from "../replace.ts";
import { noSuchFile } from "../text-file.ts";
import { Change, changeFile, renderChange } from "./change.ts";
import { LOCAL, type Machine } from "./local.ts";

const Input = z
  .object({
    path: z.string().min(1),
    old_string: z.string().min(1).describe("The exact text to replace, without line numbers"),
    new_string: z.string(),
  })
  .refine((input) => input.old_string !== input.new_string, customIssue(messages.same_strings()));

export function editTool(machine: Machine): Tool<z.infer<typeof Input>, Change> {
  return {
    ...LOCAL,
    name: "edit",
    description: "Replace text in a file. old_string must be in it exactly once. The user sees the diff.",
    input: Input,
    output: Change,
    paging: "own",
    target: ({ path }) => path,
    run: ({ path, old_string, new_string }, { signal }) =>
      changeFile(
        machine,
        path,
        (text, place) => {
          if (text === undefined) throw noSuchFile(place);
          return replaceOnce(text, old_string, new_string);
        },
        signal,
      ),
    render: renderChange,
  };
}
