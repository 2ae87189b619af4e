import { defineMessages } from "../../core/message.ts";
import { counted } from "../../core/text.ts";

/** Null for standard input. */
type Named = { file: string | null };
type Quoted = { text: string };

const nameOf = (file: string | null): string => file ?? "The list";

export const messages = defineMessages("scope_list", {
  no_target: ({ file }: Named) => `${nameOf(file)} names no target.`,
  bad_table: ({ file, cause }: Named & { cause: string }) =>
    `${nameOf(file)} cannot be read as a table, so nothing was changed. ${cause}`,
  bad_lines: ({ file, count, lines }: Named & { count: number; lines: readonly string[] }) =>
    `${nameOf(file)} has ${counted(count, "bad line")}, so nothing was changed.\n  ${lines.join("\n  ")}`,
  bad_line: ({ line, cause }: { line: number; cause: string }) => `line ${line}: ${cause}`,

  comment_or_heading: ({ text }: Quoted) =>
    `"${text}" may be a comment or a heading. Put the heading on a line of its own.`,
  not_target: ({ text }: Quoted) => `"${text}" is not a target. Start a remark with #, and end a heading with a colon.`,
  remark_excludes: ({ text }: Quoted) =>
    `the remark "${text}" excludes something. List that by itself, and remove the remark.`,
  may_exclude: ({ text }: Quoted) =>
    `"${text}" may exclude something. List that under "Out of scope:", or start a remark with #.`,
  targets_and_words: ({ text }: Quoted) =>
    `"${text}" mixes targets and words. Put one target on a line, and a remark after #.`,
  target_in_other_column: () => "its target is not in a column of targets.",
  neither_yes_nor_no: ({ text, column }: Quoted & { column: string }) =>
    `"${text}" under "${column}" says neither yes nor no.`,
});
