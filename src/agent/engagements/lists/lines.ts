import { excerpt } from "../../../core/text.ts";
import { type Scope, scopeEntry } from "../scope.ts";
import { tidied } from "../target.ts";
import { hasTarget, plain, remarkExcludes, SAYS_IN, SAYS_OUT } from "./wording.ts";

export type Side = keyof Scope;

/** A list while it is being read. */
export interface Progress extends Scope {
  /** Where entries go unless their own line says otherwise. A heading changes it. */
  side: Side;
}

const BULLET = /^(?:[-*+>]|\d+[.)])\s+|^[•·▪◦]\s*/;
const LABELLED = /^([\p{L} _*#-]+):\**(?:\s+|$)(.*)$/u;
const EXCEPT = /\b(?:except(?: for)?|excluding|but not|excepto)\b/i;
const PLAIN_HEADING = /^(scope|targets?|hosts?|domains?|assets?|urls?|ips?|ip addresses|alcance|objetivos)$/;
const INTRODUCES = /:$|\b(following|below|these)\b/i;
const MAX_HEADING_WORDS = 8;

/** Reads one line of pasted text. Returns false for a title or label that was passed over. */
export function readLine(line: string, progress: Progress): boolean {
  const text = line.trim().replace(BULLET, "");
  const isComment = /^(#|\/\/)/.test(text);
  if (isComment && hasTarget(text)) {
    if (plain(text).search(SAYS_OUT) !== 0) return true;
    throw new Error(`"${excerpt(text, 60)}" may be a comment or a heading. Put the heading on a line of its own.`);
  }

  const [, label, rest = ""] = LABELLED.exec(text) ?? [];
  if (label === undefined && hasTarget(text)) {
    addEntries(text, progress.side, progress);
    return true;
  }

  // Any other heading leaves the side as it is: "Internal hosts:" may well stand below "Out of scope".
  const heading = plain(label ?? text);
  const side = SAYS_OUT.test(label ?? text) ? "exclude" : SAYS_IN.test(heading) ? "include" : undefined;
  const isHeading = side !== undefined && (heading.split(" ").length <= MAX_HEADING_WORDS || INTRODUCES.test(text));
  if (isHeading) progress.side = side;
  if (hasTarget(rest) && (isHeading || side === undefined)) {
    addEntries(rest, progress.side, progress);
    return true;
  }
  if (isHeading || isComment || PLAIN_HEADING.test(heading)) return true;
  const isTitle = label !== undefined || progress.include.length + progress.exclude.length === 0;
  if (isTitle && side !== "exclude") return false;
  throw new Error(`"${excerpt(text, 60)}" is not a target. Start a remark with #, and end a heading with a colon.`);
}

/** One or more entries, then perhaps a remark: "10.0.0.0/24 except 10.0.0.1", "db.example.com (do not test)". */
export function addEntries(text: string, side: Side, scope: Scope): void {
  const [main = "", ...exceptions] = tidied(text).split(EXCEPT);
  const words = main
    .split(/[\s,;|]+/)
    .map(unwrapped)
    .filter(Boolean);
  const remarkAt = words.findIndex((word, at) => word.startsWith("#") || (at > 0 && !hasTarget(word)));
  const remark = remarkAt < 0 ? "" : words.splice(remarkAt).join(" ");
  if (!remark.startsWith("#") && remark.split(" ").some((word) => word.includes(".") && hasTarget(word))) {
    throw new Error(`"${excerpt(text, 80)}" mixes targets and words. Put one target on a line, and a remark after #.`);
  }

  const isOut = remarkExcludes(remark) || /^(no|false|out)$/i.test(remark);
  for (const word of words) {
    scope[isOut || word.startsWith("!") ? "exclude" : side].push(scopeEntry(word.replace(/^!/, "")));
  }
  for (const exception of exceptions) addEntries(exception.replace(/\band\b/g, ","), "exclude", scope);
}

/** Without quotes, brackets, Markdown and a sentence's full stop. */
function unwrapped(word: string): string {
  return word.replace(/^\[[^\]]*\]\((.*)\)$/, "$1").replace(/^(?:["'“”‘’`<(]|\*\*)+|(?:["'“”‘’`>).]|\*\*)+$/g, "");
}
