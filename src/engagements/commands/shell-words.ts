import { forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { excerpt } from "../../core/text.ts";

/** One argument, after quoting, braces and the variables that the line itself sets. */
export interface Argument {
  value: string;
  /** As it was written, if the shell may make something else of it. */
  open?: string;
}

interface ShellLine {
  /** Every simple command, however deeply nested. `input` is its here-document or here-string. */
  commands: { words: Argument[]; input: string | undefined }[];
  /** The files of its redirections. */
  redirections: Argument[];
  variables: Map<string, string[]>;
  hasErrors: boolean;
}

const MAX_EXPANSIONS = 300;
const MAX_EXPANDED_CHARS = 100_000;
/** Stands for a part of a word that is known only when the command runs. No host name can hold it. */
export const UNKNOWN = "\0";

/** Parses only: nothing is run, and no file is looked at. Throws a RangeError for a line too large to follow. */
export function readShell(source: string): ShellLine {
  const line: ShellLine = { commands: [], redirections: [], variables: new Map(), hasErrors: false };
  let expandedChars = 0;
  function expand(word: Word): Argument[] {
    const args = argumentsOf(word, line.variables);
    expandedChars += args.reduce((sum, { value }) => sum + value.length, 0);
    if (expandedChars > MAX_EXPANDED_CHARS) throw new RangeError("The command expands to too much.");
    return args;
  }
  const assign = (name: string, words: readonly Word[]): void => {
    const values = words.flatMap(expand).map(({ value }) => value);
    line.variables.set(name, [...(line.variables.get(name) ?? []), ...values].slice(0, MAX_EXPANSIONS));
  };

  function visit(node: SyntaxNode): void {
    if (node.type === "Script" && node.errors?.length) line.hasErrors = true;
    if ((node.type === "CommandExpansion" || node.type === "ProcessSubstitution") && !node.script)
      line.hasErrors = true;
    if (node.type === "Assignment") assign(node.name, node.value.type === "Word" ? [node.value] : node.value.elements);
    if (node.type === "For") assign(node.name.value, node.wordlist ?? []);
    if (node.type === "Redirect" && node.target) line.redirections.push(...expand(node.target));
    if (node.type === "Command" && node.name) {
      const words = [node.name, ...node.args].flatMap((word) =>
        word.type === "Word" ? expand(word) : { value: word.text },
      );
      const inputs = node.redirects.map((each) =>
        each.type === "HereDoc" ? each.body.text : each.type === "HereString" ? each.target?.value : undefined,
      );
      line.commands.push({ words, input: inputs.findLast((input) => input !== undefined) });
    }
    forEachChild(node, visit);
  }
  visit(parse(source));
  return line;
}

export function doubtsAbout({ open }: Argument): string[] {
  return open ? [`${excerpt(open, 60)} is known only when the command runs`] : [];
}

function argumentsOf(word: Word, variables: ShellLine["variables"]): Argument[] {
  let values = [""];
  let isOpen = false;
  for (const part of word.parts?.flatMap((each) =>
    "parts" in each && /Quoted|Locale/.test(each.type) ? (each.parts ?? []) : [each],
  ) ?? []) {
    const name = /^\$\{?(\w+)(?:\[[@*]\])?\}?$/.exec(part.text)?.[1];
    const literal =
      "value" in part ? part.value : part.type === "BraceExpansion" && !/[$`]/.test(part.text) ? part.text : undefined;
    const options = literal === undefined ? (variables.get(name ?? "") ?? [UNKNOWN]) : [literal];
    isOpen ||= literal === undefined;
    values = values.flatMap((start) => options.map((option) => start + option)).slice(0, MAX_EXPANSIONS);
  }
  const expanded = (word.parts ? values : [word.value]).flatMap((value) => expandBraces(value));
  const open = isOpen || expanded.length >= MAX_EXPANSIONS ? word.text : undefined;
  return expanded.slice(0, MAX_EXPANSIONS).map((value) => ({ value, open }));
}

/** Quoted braces too, in a word without spaces or quotes, because curl expands them itself. */
function expandBraces(word: string): string[] {
  let words = [word];
  for (let round = 0; round < 8 && !/[\s"]/.test(word); round++) {
    words = words.flatMap(expandOneBrace).slice(0, MAX_EXPANSIONS);
  }
  return words;
}

function expandOneBrace(word: string): string[] {
  const match = /\{(?:(\d{1,9})\.\.(\d{1,9})|([^{},]*,[^{}]*))\}/.exec(word);
  if (!match) return [word];
  const [whole, from, to, list] = match;
  const count = Math.min(Math.abs(Number(to) - Number(from)) + 1, MAX_EXPANSIONS);
  const options =
    list?.split(",") ?? Array.from({ length: count }, (_, step) => Math.min(Number(from), Number(to)) + step);
  return options.map((option) => word.slice(0, match.index) + option + word.slice(match.index + whole.length));
}
