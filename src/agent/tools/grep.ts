import { stat } from "node:fs/promises";
import { relative } from "node:path";
import * as z from "zod";
import { counted, cutText } from "../../core/text.ts";
import type { Tool } from "../../core/tool.ts";
import { boundedMatching, compileRegex, globMatcher } from "../patterns.ts";
import { linesOf } from "../replace.ts";
import { holdsPrivateKey } from "../secret-files.ts";
import { decodeText, readBytes } from "../text-file.ts";
import { walk } from "../walk.ts";
import type { Workspace } from "../workspace.ts";
import { LOCAL, type Machine, withinToolDeadline } from "./local.ts";
import { readText } from "./read.ts";

const MAX_MATCHES = 500;
const MAX_LINE_CHARS = 300;
const MAX_NAMED_SKIPS = 10;

const Input = z.object({
  pattern: z.string().min(1).max(1000).describe("A JavaScript regular expression, matched line by line"),
  path: z.string().default(".").describe("A folder or a file"),
  glob: z.string().min(1).max(500).optional().describe("Only files that match, such as *.py"),
  ignore_case: z.boolean().default(false),
});

const Match = z.object({ path: z.string(), line: z.int(), text: z.string() });
type Match = z.infer<typeof Match>;

const Output = z.object({ matches: z.array(Match), files_searched: z.int(), gaps: z.array(z.string()) });
type Output = z.infer<typeof Output>;

type Search = (path: string, text: string) => Match[];

export function grepTool(machine: Machine): Tool<z.infer<typeof Input>, Output> {
  const { workspace, permissions } = machine;
  return {
    ...LOCAL,
    name: "grep",
    description: "Search the contents of files. It skips what .gitignore names, binary files and likely secrets.",
    input: Input,
    output: Output,
    paging: "text",
    target: ({ pattern, path }) => (path === "." ? pattern : `${pattern} in ${path}`),

    async run({ pattern, path, glob = "*", ignore_case }, { signal }) {
      const search = searchFor(compileRegex(pattern, ignore_case));
      const place = await workspace.locate(path);
      const stats = await stat(place.path).catch(() => undefined);
      if (!stats?.isDirectory()) {
        return capped({
          matches: search(place.shown, await readText(machine, place, signal)),
          files_searched: 1,
          gaps: [],
        });
      }
      await permissions.toRead(place, signal);
      return capped(
        await withinToolDeadline(signal, (stop) => searchFolder(workspace, place.path, glob, search, stop)),
      );
    },

    render({ matches, files_searched, gaps }) {
      const heading = `${counted(matches.length, "matching line")} in the ${counted(files_searched, "file")} searched.`;
      return [heading, ...gaps, ...matches.map(({ path, line, text }) => `${path}:${line}: ${text}`)].join("\n");
    },
  };
}

function searchFor(regex: RegExp): Search {
  const bounded = boundedMatching();
  return (path, text) =>
    bounded(() => {
      const matches: Match[] = [];
      for (const [index, line] of linesOf(text).entries()) {
        const at = line.search(regex);
        if (at < 0) continue;
        const start = line.length > MAX_LINE_CHARS ? Math.max(0, at - MAX_LINE_CHARS / 3) : 0;
        if (matches.push({ path, line: index + 1, text: cutText(line.slice(start), MAX_LINE_CHARS) }) > MAX_MATCHES)
          break;
      }
      return matches;
    });
}

async function searchFolder(
  workspace: Workspace,
  folder: string,
  glob: string,
  search: Search,
  signal: AbortSignal,
): Promise<Output> {
  const { files, gaps } = await walk(folder, workspace.root, signal);
  const isWanted = globMatcher(glob);
  const wanted = boundedMatching()(() => files.filter(({ path }) => isWanted(relative(folder, path))));
  const output: Output = { matches: [], files_searched: 0, gaps };
  const secrets: string[] = [];
  const unread: string[] = [];
  for (const { path, isLink } of wanted) {
    signal.throwIfAborted();
    if (output.matches.length > MAX_MATCHES) break;
    const place = workspace.judge(path);
    if (workspace.isSecret(path)) {
      secrets.push(place.shown);
      continue;
    }
    const bytes = isLink ? undefined : await readBytes(place).catch(() => undefined);
    if (!bytes) unread.push(place.shown);
    const text = bytes && decodeText(bytes)?.text;
    if (text === undefined) continue;
    if (holdsPrivateKey(text)) {
      secrets.push(place.shown);
      continue;
    }
    output.files_searched++;
    output.matches.push(...search(place.shown, text));
  }
  gaps.push(...skipped("likely secrets", secrets), ...skipped("links, unreadable or too large", unread));
  return output;
}

function skipped(reason: string, paths: string[]): string[] {
  const more = paths.length > MAX_NAMED_SKIPS ? ` and ${paths.length - MAX_NAMED_SKIPS} more` : "";
  return paths.length > 0 ? [`Not searched (${reason}): ${paths.slice(0, MAX_NAMED_SKIPS).join(", ")}${more}.`] : [];
}

function capped(output: Output): Output {
  if (output.matches.length <= MAX_MATCHES) return output;
  const gaps = [...output.gaps, `The search stopped at ${MAX_MATCHES} matches. Narrow it to see the rest.`];
  return { ...output, matches: output.matches.slice(0, MAX_MATCHES), gaps };
}
