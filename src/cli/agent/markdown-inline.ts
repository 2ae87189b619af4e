import { Lexer, type MarkedToken, Tokenizer, type Tokens } from "marked";
import { printable } from "../../core/text.ts";
import type { Terminal } from "../terminal.ts";

/** Past either, text is shown as it was written: marked's time grows with the square of the marks that it must pair. */
const MAX_CHARS = 2000;
const MAX_MARKS = 50;

const EMPHASIS = /\*\*|(?<![^\s(])\*[\p{L}\p{N}]/u;

/** Leaves alone what is text in this field far more often than markup: <tags>, `__init__`, and a wildcard's or a CPE's stars. */
class ProseTokenizer extends Tokenizer {
  override tag = () => undefined;
  override autolink = () => undefined;

  override emStrong(text: string, masked: string, before = ""): Tokens.Em | Tokens.Strong | undefined {
    if (text.startsWith("**")) return super.emStrong(text, masked.replace(/(?<!\*)\*(?!\*)/g, "+"), before);
    const token = (before + text).search(EMPHASIS) === before.length ? super.emStrong(text, masked, before) : undefined;
    return token && /[^\s.,;:!?)]/.test(text.charAt(token.raw.length)) ? undefined : token;
  }
}

/** Whether more text could still change how this text is shown. */
export function hasOpenSpan(text: string): boolean {
  const unpaired = (tokens: MarkedToken[]): string =>
    tokens.map((token) => (token.type === "text" ? token.raw : ` ${unpaired(inside(token))} `)).join("");
  const left = unpaired(lexed(printable(text)) ?? []);
  return EMPHASIS.test(left) || /`|\[/.test(left.replace(/\[[^[\]`]*\](?!\()/g, ""));
}

/** The words of a line, each painted by itself, so that a row may break between any two. */
export function inlineWords(text: string, terminal: Terminal): string[] {
  const tokens = lexed(printable(text));
  return (tokens ? painted(tokens, terminal) : printable(text)).split(/[ \t]+/).filter(Boolean);
}

function lexed(text: string): MarkedToken[] | undefined {
  if (text.length > MAX_CHARS || text.split(/[*[]/).length > MAX_MARKS) return undefined;
  return Lexer.lexInline(text, { tokenizer: new ProseTokenizer() }) as MarkedToken[];
}

function inside(token: MarkedToken): MarkedToken[] {
  return ("tokens" in token ? (token.tokens ?? []) : []) as MarkedToken[];
}

function painted(tokens: MarkedToken[], terminal: Terminal): string {
  const byWord = (words: string, paint: (word: string) => string): string => words.replace(/[^ \t]+/g, paint);
  const parts = tokens.map((token) => {
    const content = painted(inside(token), terminal);
    switch (token.type) {
      case "codespan":
        return byWord(token.text, terminal.cyan);
      case "strong":
      case "em":
        return byWord(content, terminal.bold);
      case "link":
      case "image": {
        // Neither `table[key]()` nor a title may lose text. The address is always shown: the label could say anything.
        if (token.href === "" || token.title) return token.raw;
        const address = printable(token.href);
        return token.text === address ? address : `${content} ${terminal.dim(`(${address})`)}`;
      }
      case "escape":
        // Any other backslash is more likely part of a path or a pattern.
        return "*_`|[]".includes(token.text) ? token.text : token.raw;
      default:
        return token.raw;
    }
  });
  return parts.join("");
}
