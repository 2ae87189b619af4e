/** The sheets of an xlsx, streamed: SheetJS would hold every cell in memory, and unzip outside the limits. */

import { SSF } from "@e965/xlsx";
import type { Content } from "../content.ts";
import type { Subject } from "../subject.ts";
import { messages } from "./messages.ts";
import type { Package } from "./package.ts";
import { walkXml } from "./xml.ts";

interface Workbook {
  strings: string[];
  /** By a cell's style: a format, or the number of a built-in one. */
  formats: (string | number)[];
  date1904: boolean;
}

interface Cell {
  type: string | undefined;
  style: number;
  value: string;
  formula: string;
}

/** A row becomes a line, with its cells as the sheet shows them and tabs between. */
export async function readWorkbook(parts: Package, targets: Map<string, string>, file: Subject): Promise<void> {
  const sheets: { name: string; path: string; hidden: boolean }[] = [];
  let date1904 = false;
  for (const { content } of parts.take("xl/workbook.xml")) {
    await walkXml(content, {
      open(element, { name = "", id = "", state = "visible", ...others }): void {
        if (element === "workbookPr") date1904 = others.date1904 === "1" || others.date1904 === "true";
        if (element !== "sheet") return;
        file.report.budget.expectEntries(
          sheets.push({ name, path: targets.get(id) ?? "", hidden: state !== "visible" }),
        );
      },
    });
  }
  if (parts.has(/^xl\/workbook\.bin$/)) file.skipPart(messages.binary_workbook());
  else addSheetFacts(sheets, file);
  const workbook = { strings: await readSharedStrings(parts), formats: await readFormats(parts), date1904 };
  for (const { name, path } of sheets) {
    for (const { content } of parts.take(path)) await readSheet(content, workbook, file, `sheet ${name}`);
  }
}

export function addSheetFacts(sheets: { name: string; hidden: boolean }[], file: Subject): void {
  file.addFacts({
    sheets: sheets.length,
    sheet_names: sheets.map(({ name, hidden }) => (hidden ? `${name} (hidden)` : name)).join(", "),
  });
}

/** A cell's value, followed by its formula where that does more than arithmetic: a link, a command, a macro's step. */
export function cellText(value: string, formula: string | undefined): string {
  return formula && /["|]/.test(formula) ? `${value} [=${formula}]`.trimStart() : value;
}

async function readSharedStrings(parts: Package): Promise<string[]> {
  const strings: string[] = [];
  let current = "";
  let inText = false;
  for (const { content } of parts.take(/^xl\/sharedStrings\.xml$/i)) {
    await walkXml(content, {
      open: (name) => (inText = name === "t"),
      text: (text) => (current += inText ? text : ""),
      close(name): void {
        inText = false;
        if (name !== "si") return;
        strings.push(current);
        current = "";
      },
    });
  }
  return strings;
}

async function readFormats(parts: Package): Promise<Workbook["formats"]> {
  const custom = new Map<string | undefined, string>();
  const formats: Workbook["formats"] = [];
  let inCellStyles = false;
  for (const { content } of parts.take("xl/styles.xml")) {
    await walkXml(content, {
      open(name, { numFmtId, formatCode = "" }): void {
        if (name === "numFmt") custom.set(numFmtId, formatCode);
        else if (name === "cellXfs") inCellStyles = true;
        else if (name === "xf" && inCellStyles) formats.push(custom.get(numFmtId) ?? Number(numFmtId ?? 0));
      },
      close: (name) => (inCellStyles &&= name !== "cellXfs"),
    });
  }
  return formats;
}

async function readSheet(content: Content, workbook: Workbook, file: Subject, section: string): Promise<void> {
  let row: string[] = [];
  let cell: Cell = { type: undefined, style: 0, value: "", formula: "" };
  let element = "";
  await walkXml(content, {
    open(name, { t, s }): void {
      element = name;
      if (name === "c") cell = { type: t, style: Number(s ?? 0), value: "", formula: "" };
    },
    text(text): void {
      if (element === "v" || element === "t") cell.value += text;
      else if (element === "f") cell.formula += text;
    },
    close(name): void {
      element = "";
      if (name === "c" && !file.textIsCut) row.push(cellText(displayed(cell, workbook), cell.formula));
      if (name !== "row") return;
      file.addText(row.join("\t"), section);
      row = [];
    },
  });
}

function displayed({ type = "n", style, value }: Cell, { strings, formats, date1904 }: Workbook): string {
  if (type === "s") return strings[Number(value)] ?? "";
  if (type === "b") return value === "1" ? "TRUE" : "FALSE";
  const format = formats[style];
  // The General format would round an account number to 1.23457E+15.
  if (type !== "n" || value === "" || !format) return type === "n" && value ? String(Number(value)) : value;
  try {
    return SSF.format(format, Number(value), { date1904 });
  } catch {
    return value;
  }
}
