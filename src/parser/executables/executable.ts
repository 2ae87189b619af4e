import { entropyOf } from "../digest.ts";
import { Corrupt } from "../errors.ts";
import type { Binary } from "../result.ts";
import type { Subject } from "../subject.ts";
import { addStrings } from "../text/strings.ts";
import { addDisassembly, type EntryPoint } from "./disassembly.ts";
import { messages } from "./messages.ts";

/** Far above any real program. Tables that point into each other could otherwise list without end. */
const MAX_TABLE_ROWS = 100_000;

export interface Section {
  name: string;
  address: bigint;
  /** In memory. */
  size: number;
  /** What the file holds of it. */
  content: Buffer;
}

export type Import = Binary["imports"][number];

/** What each format's reader finds. */
interface Executable extends Pick<Binary, "format" | "arch" | "bits" | "kind" | "libraries" | "imports"> {
  entryPoint: bigint;
  /** Absent where there is no entry point, or none inside the file. */
  code: EntryPoint | undefined;
  sections: Section[];
}

/** Records an executable: its tables, its strings and its disassembly. */
export async function describeExecutable(bytes: Buffer, file: Subject, executable: Executable): Promise<void> {
  const { entryPoint, code, sections, ...tables } = executable;
  const binary = { ...tables, entry_point: hex(entryPoint), sections: measureSections(sections, bytes.length) };
  const { budget } = file.report;
  const rows = sections.length + binary.imports.length + binary.libraries.length;
  if (rows <= budget.symbolsLeft) {
    budget.symbolsLeft -= rows;
    file.record.binary = binary;
  } else {
    file.record.binary = { ...binary, sections: [], libraries: [], imports: [] };
    file.skipPart(messages.too_many_to_list());
  }
  addStrings(bytes, file);
  await addDisassembly(bytes, file, code);
}

/** The offsets of a table's rows. */
export function rowsAt(start: number, count: number, rowBytes: number): number[] {
  checkRowCount(count);
  return Array.from({ length: count }, (_, index) => start + index * rowBytes);
}

export function checkRowCount(count: number): void {
  if (count > MAX_TABLE_ROWS) throw new Corrupt(messages.table_too_long({ limit: MAX_TABLE_ROWS }));
}

export function hex(value: bigint | number): string {
  return `0x${value.toString(16)}`;
}

function measureSections(sections: Section[], fileBytes: number): Binary["sections"] {
  // Sections may overlap, and thousands may each claim the whole file.
  let bytesLeft = 2 * fileBytes;
  return sections.map(({ name, address, size, content }) => {
    bytesLeft -= content.length;
    const entropy = content.length > 0 && bytesLeft >= 0 ? entropyOf(content) : null;
    return { name, size, address: hex(address), entropy };
  });
}
