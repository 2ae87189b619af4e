/** The words by which a list says what is in and what is out. */
import { excerpt, folded } from "../../../core/text.ts";
import { tidied } from "../target.ts";

export const SAYS_OUT =
  /\b(out[ _-]of[ _-]scope|outside( of)?( the)? scope|not[ _-](in[ _-]scope|included|authori[sz]ed|allowed)|prohibited|forbidden|avoid|(black|deny)list|oos|exclu\w+|off[ -]limits|(do not|don['’]?t|never|not to be) (test|scan|touch)\w*|fuera del? alcance)\b/i;
export const SAYS_IN = /\b(in[ _-]scope|includ\w+|dentro del alcance)\b/i;

const DOTTED_OR_URL = /[\p{L}\d*]\.+[\p{L}\d*-]{2}|\d\.\d+\.\d|:\/\/|::|(:[\da-f]{1,4}){3}/iu;
/** A name without dots counts only with a digit in it: dc01 is a host, and Production is a heading. */
const BARE_HOST = /^(localhost(:\d+)?|\*|[a-z][a-z-]*\d[a-z\d-]*)$/i;

/** Whether some word is meant as a target, well formed or not. */
export function hasTarget(text: string): boolean {
  return DOTTED_OR_URL.test(tidied(text)) || BARE_HOST.test(tidied(text));
}

/** "Out of scope" excludes the target beside it. "The login page is out of scope" cannot be applied, and so throws. */
export function remarkExcludes(remark: string): boolean {
  if (!SAYS_OUT.test(remark)) return false;
  if (plain(remark.replace(SAYS_OUT, "")) === "") return true;
  throw new Error(
    `the remark "${excerpt(remark, 60)}" excludes something. List that by itself, and remove the remark.`,
  );
}

/** Lower-case words with single spaces. */
export function plain(text: string): string {
  return folded(text)
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}
