import { idsOrItself } from "../ids.ts";
import { messages } from "../messages.ts";
import { fieldKey } from "./fields.ts";
import type { Reader, Sink } from "./reader.ts";
import { readProse } from "./text.ts";

const HEADER = /^[ \t]*[│|] +Library +[│|] +Vulnerability(?: ID)? +[│|] +Severity +[│|]/im;
const BAR = /[│|]/;
const RULE = /───|---/;
/** Trivy gathers the packages of these languages from all over an image, and names no file for them. */
const LANGUAGE_TARGET = /^(Java|Python|Node\.js|Ruby|Conda)$/;

interface Section {
  asset: string | undefined;
  isSuppressed: boolean;
}

/** What Trivy prints by default: for each target a heading, a total and a table. */
export const trivyTable: Reader<string> = {
  format: "trivy_table",
  recognises: (text) => HEADER.test(text),

  read(text, sink) {
    const lines = text.split("\n").map((line) => line.trim());
    const section: Section = { asset: undefined, isSuppressed: false };
    const prose: string[] = [];
    let [declared, found] = [0, 0];
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] ?? "";
      if (HEADER.test(line)) {
        const start = at;
        while (/^[│|├└+]/.test(lines[at + 1] ?? "")) at++;
        const count = readTable(lines.slice(start, at + 1), section, sink);
        if (!section.isSuppressed) found += count;
      } else if (line.startsWith("Suppressed Vulnerabilities")) section.isSuppressed = true;
      else if (isHeading(line, lines[at + 1] ?? "")) {
        const target = line.replace(/ \([^(]*\)$/, "");
        if (!LANGUAGE_TARGET.test(target) || !section.asset) section.asset = target;
        section.isSuppressed = false;
      } else if (line.startsWith("Total: ") && !lines[at - 2]?.match(/\((secrets|license)\)$/))
        declared += Number.parseInt(line.slice("Total: ".length), 10) || 0;
      else prose.push(line);
    }
    readProse(prose.join("\n"), sink);
    if (declared > found) sink.note(messages.fewer_than_declared({ declared, found }));
  },
};

/** Markdown takes the rule below a heading for its own, so a copy from a ticket has lost it. */
function isHeading(line: string, next: string): boolean {
  return /^={3,}$/.test(next) || (next.startsWith("Total: ") && /^\S+ \([^()]+\)$/.test(line));
}

function readTable([header = "", ...lines]: string[], { asset, isSuppressed }: Section, sink: Sink): number {
  const columns = header.split(BAR).map(fieldKey);
  const rows = rowsOf(header, lines);
  for (const row of rows) {
    const cell = (name: string): string => row[columns.findIndex((column) => column.startsWith(name))] ?? "";
    sink.add({
      ids: idsOrItself(cell("vulnerability")),
      assets: [asset],
      package: { name: cell("library").split(" ")[0], version: cell("installed"), fixed: cell("fixed") },
      closedAs: isSuppressed ? cell("status") || "ignored" : undefined,
    });
  }
  return rows.length;
}

/** A row may take several lines. Where the rule above it leaves a column open, it shares that cell with the row before. */
function rowsOf(header: string, lines: readonly string[]): string[][] {
  const cellStarts = [0, ...Array.from(header.matchAll(/[│|]/g), ({ index }) => index + 1)];
  const idColumn = header.split(BAR).findIndex((name) => /vulnerability/i.test(name));
  const rows: string[][] = [];
  let rule: string | undefined = "";
  for (const line of lines) {
    if (RULE.test(line) && !/\w/.test(line)) {
      rule = line;
      continue;
    }
    const cells = line.split(BAR).map((cell) => cell.trim());
    const above = rows.at(-1) ?? [];
    if (rule === undefined && !cells[idColumn]) {
      for (const [at, cell] of cells.entries()) if (cell) above[at] = above[at] ? `${above[at]} ${cell}` : cell;
    } else {
      const isShared = (at: number): boolean => rule?.[cellStarts[at] ?? -1] === " ";
      rows.push(cells.map((cell, at) => cell || (isShared(at) ? (above[at] ?? "") : "")));
    }
    rule = undefined;
  }
  return rows;
}
