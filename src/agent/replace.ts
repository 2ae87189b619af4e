import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";

/** Replaces the one place that reads `before`. Line ends match whatever their kind, and new ones follow the file's. */
export function replaceOnce(text: string, before: string, after: string): string {
  const plain = toLineFeeds(text);
  const sought = toLineFeeds(before);
  const at = plain.indexOf(sought);
  if (at < 0) throw invalidInput(messages.no_match(), "no_match");
  if (plain.includes(sought, at + 1)) throw invalidInput(messages.many_matches(), "many_matches");
  const start = advance(text, 0, at);
  const end = advance(text, start, sought.length);
  const ending = lineEndOf(text.slice(start)) ?? lineEndOf(text);
  return text.slice(0, start) + withLineEnds(after, ending) + text.slice(end);
}

/** That of the first line. */
export function lineEndOf(text: string): string | undefined {
  return /\r\n?|\n/.exec(text)?.[0];
}

export function withLineEnds(text: string, ending: string | undefined): string {
  return ending === undefined ? text : text.replace(/\r\n?|\n/g, ending);
}

export function toLineFeeds(text: string): string {
  return withLineEnds(text, "\n");
}

/** The offset `count` characters after `from`, where "\r\n" counts as one. */
function advance(text: string, from: number, count: number): number {
  let offset = from;
  for (let passed = 0; passed < count; passed++) offset += text.startsWith("\r\n", offset) ? 2 : 1;
  return offset;
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : toLineFeeds(text).replace(/\n$/, "").split("\n");
}
