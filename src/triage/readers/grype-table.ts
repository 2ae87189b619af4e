import { idsOrItself } from "../ids.ts";
import type { Reader, Row } from "./reader.ts";
import { readProse } from "./text.ts";

const HEADER = /^[ \t]*NAME +INSTALLED +(?:FIXED[- ]IN +)?(TYPE +)?VULNERABILITY +SEVERITY/m;
const SEVERITY = /^(Unknown|Negligible|Low|Medium|High|Critical)$/;

/** What Grype prints by default. It names no asset. */
export const grypeTable: Reader<string> = {
  format: "grype_table",
  recognises: (text) => HEADER.test(text),

  read(text, sink) {
    const hasType = HEADER.exec(text)?.[1] !== undefined;
    const prose: string[] = [];
    for (const line of text.split("\n")) {
      const row = rowOf(line, hasType);
      if (row) sink.add(row);
      else prose.push(line);
    }
    readProse(prose.join("\n"), sink);
  },
};

/** By words and not by position, because a mail or a chat squeezes the spaces between the columns. */
function rowOf(line: string, hasType: boolean): Row | undefined {
  const words = line.trim().split(/\s+/);
  const idAt = words.findIndex((word) => SEVERITY.test(word)) - 1;
  const id = words[idAt] ?? "";
  if (idAt < 2 || !/^[A-Z]+\d*-\S+$/.test(id)) return undefined;
  const [name, version, ...fixed] = words.slice(0, hasType ? idAt - 1 : idAt);
  return {
    ids: idsOrItself(id),
    package: { name, version, fixed: fixed.join(" ") },
    closedAs: /\(suppressed/.test(line) ? "suppressed" : undefined,
  };
}
