import { type CellObject, read } from "@e965/xlsx";
import { blameInput } from "../errors.ts";
import type { Subject } from "../subject.ts";
import { messages } from "./messages.ts";
import { addSheetFacts, cellText } from "./xlsx.ts";

/** Excel 97 to 2003, through SheetJS. Returns false when the workbook is encrypted. */
export function readSheets(bytes: Buffer, file: Subject): boolean {
  const workbook = open(bytes);
  if (!workbook) return false;
  const sheets = workbook.SheetNames.map((name, index) => ({
    name,
    hidden: !!workbook.Workbook?.Sheets?.[index]?.Hidden,
  }));
  addSheetFacts(sheets, file);
  for (const { name } of sheets) {
    const sheet = workbook.Sheets[name];
    if (String(sheet?.["!type"]) === "macro") file.warn("macros_detected", messages.excel4_macros());
    const rows: CellObject[][] = sheet?.["!data"] ?? [];
    for (const row of rows.filter(Boolean)) {
      file.addText(row.map((cell) => cellText(cell.w ?? String(cell.v ?? ""), cell.f)).join("\t"), `sheet ${name}`);
    }
  }
  return true;
}

function open(bytes: Buffer): ReturnType<typeof read> | null {
  try {
    return read(bytes, { type: "buffer", dense: true });
  } catch (error) {
    if (/password|encrypt/i.test(String(error))) return null;
    throw blameInput(error);
  }
}
