import { contentLines, type Entry, REASONS, type Reader, Unreadable } from "./reader.ts";

interface Directive {
  verb: string;
  words: string[];
  line: number;
}

const VERBS = ["module", "go", "toolchain", "godebug", "require", "exclude", "replace", "retract", "tool", "ignore"];

/** https://go.dev/ref/mod#go-mod-file */
export const goMod: Reader = {
  format: "go.mod",
  fileName: /^go\.mod$/i,
  content: /^module[ \t]+\S+[ \t]*(\/\/.*)?$/m,

  read(text) {
    const directives = readDirectives(text);
    const named = (name: string): Directive[] => directives.filter(({ verb }) => verb === name);
    const replacements = new Map(named("replace").map(readReplacement));
    return [
      ...standardLibrary([...named("toolchain"), ...named("go")]),
      ...named("require").map((directive) => required(directive, replacements)),
    ];
  },
};

/** The lines of a block such as `require ( ... )` each get its verb. */
function readDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: Directive | undefined;
  for (const { text: content, line } of contentLines(text, /\/\/.*/)) {
    const words = (content.match(/"[^"]*"|=>|[()]|[^\s()]+/g) ?? []).map((word) => word.replace(/^["`]|["`]$/g, ""));
    if (block && words[0] === ")") block = undefined;
    else if (block) directives.push({ verb: block.verb, words, line });
    else {
      const [verb = "", ...rest] = words;
      if (!VERBS.includes(verb)) throw new Unreadable("A directive such as `require` was expected.", line);
      if (rest[0] !== "(") directives.push({ verb, words: rest, line });
      else if (rest[1] !== ")") block = { verb, words: [], line };
    }
  }
  if (block) throw new Unreadable(`This ${block.verb} block is never closed.`, block.line);
  return directives;
}

/** From "path" or "path version", to a module and its version, or to a folder. */
function readReplacement({ words, line }: Directive): [from: string, to: string[]] {
  const arrow = words.indexOf("=>");
  if (arrow < 1 || arrow === words.length - 1) throw new Unreadable("A replacement reads OLD => NEW.", line);
  return [words.slice(0, arrow).join(" "), words.slice(arrow + 1)];
}

function required({ words, line: at }: Directive, replacements: ReadonlyMap<string, string[]>): Entry {
  const [path = ""] = words;
  if (words.length !== 2) throw new Unreadable("A requirement is a module's path and its version.", at);
  const [name = path, version] = replacements.get(words.join(" ")) ?? replacements.get(path) ?? words;
  return version ? { ecosystem: "Go", name, version, at } : { name: path, reason: REASONS.local, at };
}

function standardLibrary(directives: readonly Directive[]): Entry[] {
  const chosen = directives.find(({ words }) => words[0] !== "default");
  if (!chosen) return [];
  const version = /^(?:go)?(\d+\.\d+(?:\.\d+|(?:rc|beta)\d+))/.exec(chosen.words[0] ?? "")?.[1];
  if (version) return [{ ecosystem: "Go", name: "stdlib", version, at: chosen.line }];
  const reason = "go.mod names a language version, not the Go release that builds it. Add a toolchain line.";
  return [{ name: "stdlib", reason, at: chosen.line }];
}
