import { stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { invalidInput } from "../../core/problem.ts";
import { counted } from "../../core/text.ts";
import type { Tool } from "../../core/tool.ts";
import { messages } from "../messages.ts";
import { boundedMatching, globMatcher } from "../patterns.ts";
import { noSuchFile } from "../text-file.ts";
import { walk } from "../walk.ts";
import { LOCAL, type Machine, withinToolDeadline } from "./local.ts";

const MAX_PATHS = 2000;

const Input = z.object({
  pattern: z.string().min(1).max(500).describe("Such as src/**/*.ts. With no slash, it matches names at any depth"),
  path: z.string().default(".").describe("The folder to look in"),
});

const Output = z.object({ paths: z.array(z.string()), total: z.int(), gaps: z.array(z.string()) });

export function globTool({ workspace, permissions }: Machine): Tool<z.infer<typeof Input>, z.infer<typeof Output>> {
  return {
    ...LOCAL,
    name: "glob",
    description: "List the files whose paths match a pattern. What .gitignore names is left out.",
    input: Input,
    output: Output,
    paging: "text",
    target: ({ pattern, path }) => (path === "." ? pattern : `${pattern} in ${path}`),

    async run(input, { signal }) {
      const { folder, pattern } = withoutLeadingFolder(input.pattern, input.path);
      const place = await workspace.locate(folder);
      await permissions.toRead(place, signal);
      const stats = await stat(place.path).catch(() => undefined);
      if (!stats) throw noSuchFile(place);
      if (!stats.isDirectory()) throw invalidInput(messages.not_folder({ path: place.shown }));
      const { files, gaps } = await withinToolDeadline(signal, (stop) => walk(place.path, workspace.root, stop));
      const matches = globMatcher(pattern);
      const found = boundedMatching()(() => files.filter(({ path }) => matches(relative(place.path, path))));
      return {
        paths: found.slice(0, MAX_PATHS).map(({ path }) => workspace.judge(path).shown),
        total: found.length,
        gaps,
      };
    },

    render({ paths, total, gaps }) {
      const shown = total > paths.length ? `; the first ${paths.length} follow` : "";
      return [`${counted(total, "file")}${shown}.`, ...gaps, ...paths].join("\n");
    },
  };
}

/** A pattern that leads out of the folder names another one, which has to be judged like any other. */
function withoutLeadingFolder(pattern: string, folder: string): { folder: string; pattern: string } {
  if (!/^(\/|~\/|\.\.\/)/.test(pattern)) return { folder, pattern };
  const { base, glob } = picomatch.scan(pattern);
  const [start, rest] = glob ? [base, glob] : [dirname(base), basename(base)];
  return { folder: isAbsolute(start) || start.startsWith("~") ? start : join(folder, start), pattern: `./${rest}` };
}
