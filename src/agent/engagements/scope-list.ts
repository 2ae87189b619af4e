/** Reads a scope as clients send it: a pasted list, a Markdown table, or a spreadsheet's or bounty platform's CSV. */
import { parse as parseCsv } from "csv-parse/sync";
import { invalidInput, messageOf } from "../../core/problem.ts";
import { counted, excerpt, folded } from "../../core/text.ts";
import { type Scope, scopeEntry } from "./scope.ts";
import { tidied } from "./target.ts";

export interface ScopeList extends Scope {
  /** Lines that were passed over, for the person to check. */
  ignored: { line: number; text: string }[];
}

type Side = keyof Scope;

interface Row {
  line: number;
  cells: string[];
}

interface Reader {
  list: ScopeList;
  /** Where entries go unless their own line says otherwise. A heading changes it. */
  side: Side;
}

const MAX_FAULTS_SHOWN = 20;

const OUT =
  /\b(out[ _-]of[ _-]scope|not[ _-]in[ _-]scope|oos|exclu\w+|off[ -]limits|(do not|don['’]?t|never|not to be) (test|scan|touch)\w*|fuera de(l)? alcance)\b/i;
const IN = /\b(in[ _-]scope|scope|targets?|includ\w+|alcance)\b/i;
const EXCEPT = /\b(?:except(?: for)?|excluding|but not|excepto)\b/i;
const YES = /^(y|yes|true|1|x|si|in|in scope|include|included|active|✓|✔)$/;
const NO = /^(n|no|false|0|out)$/;

const TARGET_COLUMN =
  /^((target|asset|host|domain|ip|ipv[46]|url|uri|cidr|fqdn|hostname|identifier|endpoint|address|addresse|range|subnet|network|site|objetivo|dominio)s? ?)+( ?name)?$/;
const IN_COLUMN = /^(in scope|scope|scope status|status|included?|eligible for submission|alcance)$/;
const TYPE_COLUMN = /^(asset )?type$/;
/** A bounty platform lists these beside hosts, and com.example.app would pass for one. */
const OTHER_ASSET = /app id|app store|apk|ipa$|android|ios|testflight|source code|executable|hardware|smart contract/;

/** `side` is where entries go by default. Throws, naming every bad line, unless all of the list can be read. */
export function readScopeList(text: string, name: string, side: Side = "include"): ScopeList {
  const reader: Reader = { list: { include: [], exclude: [], ignored: [] }, side };
  const table = tableIn(text, name);
  const rows = table?.rows ?? text.split("\n").map((line, at) => ({ line: at + 1, cells: [line] }));
  const faults: string[] = [];
  for (const row of rows.filter(({ cells }) => /[^\s,;|:=_"-]/.test(cells.join("")))) {
    try {
      if (table && row.cells.filter(Boolean).length + Number(looksLikeEntry(row.cells.join(""))) > 1)
        readRow(row, table.columns, reader);
      else readLine(row.line, row.cells.join(""), reader);
    } catch (error) {
      faults.push(`line ${row.line}: ${messageOf(error)}`);
    }
  }
  if (faults.length > 0) {
    const shown = faults.slice(0, MAX_FAULTS_SHOWN).join("\n  ");
    throw invalidInput(
      `${name} has ${counted(faults.length, "bad line")}, so nothing was changed.\n  ${shown}`,
      "bad_scope_entry",
    );
  }
  const { include, exclude, ignored } = reader.list;
  if (include.length + exclude.length === 0) throw invalidInput(`${name} names no target.`, "bad_scope_entry");
  // A list of exclusions excludes all that it names, whatever its headings say.
  return side === "exclude" ? { include: [], exclude: [...include, ...exclude], ignored } : reader.list;
}

/** A table is known by its header: a row that names a column of targets, and holds none. */
function tableIn(text: string, name: string): { columns: string[]; rows: Row[] } | undefined {
  const lines = text.split("\n");
  for (const [at, line] of lines.slice(0, 20).entries()) {
    const delimiter = ["\t", "|", ";", ","].find((each) => line.includes(each)) ?? ",";
    const columns = line.split(delimiter).map(plain);
    if (line.split(delimiter).some(looksLikeEntry) || !columns.some((column) => TARGET_COLUMN.test(column))) continue;
    if (!line.includes(delimiter)) return undefined;
    try {
      const rows: Row[] = [];
      const keep = (cells: string[], { lines: end }: { lines: number }): null => {
        rows.push({ line: end - cells.join("").split("\n").length + 1, cells: cells.map((cell) => cell.trim()) });
        return null;
      };
      parseCsv(text, { delimiter, relax_column_count: true, relax_quotes: true, ltrim: true, on_record: keep });
      const isBody = ({ line: number, cells }: Row): boolean =>
        cells.map(plain).join() !== columns.join() &&
        (number > at || cells.some(looksLikeEntry) || OUT.test(cells.join(" ")));
      return { columns, rows: rows.filter(isBody) };
    } catch (error) {
      throw invalidInput(
        `${name} cannot be read as a table, so nothing was changed. ${messageOf(error)}`,
        "bad_scope_entry",
      );
    }
  }
  return undefined;
}

function readRow({ line, cells }: Row, columns: readonly string[], reader: Reader): void {
  const under = (heading: RegExp): string[] =>
    cells.filter((cell, at) => cell !== "" && heading.test(columns[at] ?? ""));
  const targets = under(TARGET_COLUMN).filter((cell) => !/^(-|n\/?a|none|tbd)$/i.test(cell));
  if (targets.length === 0 && cells.some(looksLikeEntry)) throw new Error("its target is not in a column of targets.");
  if (targets.length === 0 || under(TYPE_COLUMN).some((type) => OTHER_ASSET.test(plain(type)))) {
    reader.list.ignored.push({ line, text: excerpt(cells.filter(Boolean).join(", "), 100) });
    return;
  }
  const answers = columns.flatMap((column, at) => {
    const cell = cells[at] ?? "";
    if (OUT.test(column)) return cell === "" || NO.test(plain(cell)) ? [] : "exclude";
    if (!IN_COLUMN.test(column)) return OUT.test(cell) && !TARGET_COLUMN.test(column) ? remarkOnRow(cell) : [];
    if (OUT.test(cell) || NO.test(plain(cell))) return "exclude";
    if (YES.test(plain(cell)) || YES.test(cell) || column === "status") return [];
    throw new Error(`"${excerpt(cell, 40)}" under "${column}" is neither yes nor no.`);
  });
  const side = answers.length > 0 ? "exclude" : reader.side;
  for (const piece of targets.flatMap((cell) => cell.split("\n"))) addEntries(piece, side, reader.list, true);
}

/** "Out of scope" excludes its row; "login page is out of scope" cannot be applied to anything. */
function remarkOnRow(remark: string): Side {
  if (plain(remark.replace(OUT, "")) === "") return "exclude";
  throw new Error(
    `the remark "${excerpt(remark, 60)}" excludes something. Give that its own line, and remove the remark.`,
  );
}

function readLine(line: number, raw: string, reader: Reader): void {
  const { list } = reader;
  const text = raw.trim().replace(/^(?:[-*+>]|\d+[.)])\s+|^[•·▪◦]\s*/, "");
  const isComment = /^(#|\/\/)/.test(text);
  const [, label, rest = ""] = /^([\p{L} _*#-]+):\**(?:\s+|$)(.*)$/u.exec(text) ?? [];
  const heading = label ?? (looksLikeEntry(text) ? undefined : text);
  if (heading === undefined || (isComment && looksLikeEntry(rest))) {
    if (!isComment) addEntries(text, reader.side, list);
    return;
  }
  const side = OUT.test(heading)
    ? "exclude"
    : IN.test(heading) && (reader.side === "include" || /in[ _-]scope|includ/i.test(heading))
      ? "include"
      : undefined;
  if (looksLikeEntry(rest)) {
    addEntries(rest, side ?? reader.side, list);
    if (side) reader.side = side;
  } else if (side && plain(heading).split(" ").length <= 8) reader.side = side;
  else if (side !== "exclude" && (label || list.include.length + list.exclude.length === 0)) {
    if (!isComment && !TARGET_COLUMN.test(plain(text))) list.ignored.push({ line, text: excerpt(text, 100) });
  } else if (!isComment) throw new Error(`"${excerpt(text, 60)}" is not a target. Start a remark with #.`);
}

/** One or more entries, then perhaps a remark: "10.0.0.0/24 except 10.0.0.1", "db.example.com (do not test)". */
function addEntries(text: string, side: Side, list: Scope, isTargetCell = false): void {
  const [main = "", ...exceptions] = tidied(text).split(EXCEPT);
  const tokens = main
    .split(/[\s,;|]+/)
    .map(unwrapped)
    .filter((token) => token !== "");
  const remarkAt = tokens.findIndex((token, at) => token.startsWith("#") || (at > 0 && !looksLikeEntry(token)));
  const remark = remarkAt < 0 ? "" : tokens.splice(remarkAt).join(" ");
  const isSetOff = !isTargetCell && /^[^\s,;|]+ +[\p{L}\d]/u.test(main) ? tokens.length > 1 || OUT.test(remark) : true;
  if (remark !== "" && (!isSetOff || (!remark.startsWith("#") && looksLikeEntry(remark)))) {
    throw new Error(`"${excerpt(text, 80)}" mixes targets and words. Put one target on a line, and a remark after #.`);
  }
  const isOut = OUT.test(remark) ? remarkOnRow(remark) === "exclude" : /^(no|false|out)$/i.test(remark);
  for (const token of tokens)
    list[isOut || token.startsWith("!") ? "exclude" : side].push(scopeEntry(token.replace(/^!/, "")));
  for (const exception of exceptions) addEntries(exception.replace(/\band\b/g, ","), "exclude", list);
}

function unwrapped(token: string): string {
  return token.replace(/^\[[^\]]*\]\((.*)\)$/, "$1").replace(/^(?:["'“”‘’`<(]|\*\*)+|(?:["'“”‘’`>).]|\*\*)+$/g, "");
}

/** Whether some word is meant as a target, well formed or not. */
function looksLikeEntry(text: string): boolean {
  return /[\p{L}\d*]\.+[\p{L}\d*-]{2}|\d\.\d+\.\d|:\/\/|::|(:[\da-f]{1,4}){3}|^\s*(localhost(:\d+)?|\*|[a-z][a-z-]*\d[a-z\d-]*)\s*$/iu.test(
    tidied(text),
  );
}

function plain(cell: string): string {
  return folded(cell)
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}
