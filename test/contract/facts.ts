/**
 * What a build offers, as an outline with one fact a line. A fact that starts with "takes" is an input, one that starts
 * with "gives" is an output, and any other must stay word for word. Clauses are separated by "; ".
 */
export interface Fact {
  says: string;
  parts: Facts;
}
export type Facts = Record<string, Fact>;

export const fact = (says: string | number = "", parts: Facts = {}): Fact => ({ says: String(says), parts });
export const group = (parts: Facts): Fact => fact("", parts);
export const listed = (names: Iterable<string>): Fact =>
  group(Object.fromEntries([...names].sort().map((name) => [name, fact()])));

const INDENT = "  ";
const FEWEST_SHARED_PARTS = 3;

/** Parts that occur several times are written once, under "&label", and after that stand as "*label". */
export function writeFacts(facts: Facts): string {
  const uses = new Map<string, number>();
  (function count(within: Facts) {
    for (const { parts } of Object.values(within)) {
      const key = JSON.stringify(parts);
      uses.set(key, (uses.get(key) ?? 0) + 1);
      if (uses.get(key) === 1) count(parts);
    }
  })(facts);

  const labels = new Map<string, string>();
  const lines = (within: Facts, indent: string, parent: string): string[] =>
    Object.entries(within).flatMap(([name, { says, parts }]) => {
      const line = `${indent}${name}${says && `: ${says}`}`;
      const key = JSON.stringify(parts);
      if (labels.has(key)) return [`${line} *${labels.get(key)}`];
      const word = name.match(/[a-z_]+/gi)?.at(-1) ?? parent;
      const isShared = uses.get(key)! > 1 && key.split('"says"').length > FEWEST_SHARED_PARTS;
      if (isShared) labels.set(key, `${word}${labels.size + 1}`);
      return [isShared ? `${line} &${labels.get(key)}` : line, ...lines(parts, indent + INDENT, word)];
    });
  return `${lines(facts, "", "").join("\n")}\n`;
}

export function readFacts(text: string): Facts {
  const open: Facts[] = [{}];
  const labelled = new Map<string, Facts>();
  for (const line of text.split(/\r?\n/).filter(Boolean)) {
    const [, indent, name, says = "", sign, label] = /^( *)(.+?)(?:: (.*?))?(?: ([&*])(\w+\d))?$/.exec(line)!;
    const depth = indent.length / INDENT.length;
    const parts = sign === "*" ? labelled.get(label) : {};
    if (!parts) throw new Error(`There is no &${label} before: ${line}`);
    if (sign === "&") labelled.set(label, parts);
    open[depth][name] = fact(says, parts);
    open[depth + 1] = parts;
  }
  return open[0];
}
