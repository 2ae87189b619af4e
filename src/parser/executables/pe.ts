/** Portable Executable, after Microsoft's "PE Format". An RVA is an address relative to the image's base. */

import { Corrupt } from "../errors.ts";
import { Fields } from "../fields.ts";
import type { Subject } from "../subject.ts";
import { checkRowCount, describeExecutable, hex, type Import, rowsAt, type Section } from "./executable.ts";
import { messages } from "./messages.ts";

const MACHINES: Record<number, string> = {
  332: "x86",
  448: "arm",
  452: "arm",
  512: "ia64",
  34404: "x86-64",
  43620: "arm64",
};
const SUBSYSTEMS: Record<number, string> = {
  1: "native",
  2: "Windows GUI",
  3: "Windows console",
  10: "EFI application",
};
const DIRECTORY = { imports: 1, certificates: 4, delayImports: 13, dotNet: 14 };
const [PE32_MAGIC, PE32_PLUS_MAGIC] = [0x10b, 0x20b];
const IMAGE_FILE_DLL = 0x2000;
const SECTION_ROW_BYTES = 40;
const SYMBOL_ROW_BYTES = 18;
const SECTOR_BYTES = 512;

/** Each name is looked up among the sections, so both tables together must stay small. */
const MAX_SECTIONS = 1024;

interface PeSection extends Section {
  offset: number;
}

/** Gives the place in the file of an RVA, if it has one. */
type Locate = (rva: number) => number | undefined;

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const header = bytes.readUInt32LE(0x3c) + 4;
  const optional = header + 20;
  const magic = bytes.readUInt16LE(optional);
  if (magic !== PE32_MAGIC && magic !== PE32_PLUS_MAGIC) throw new Corrupt(messages.unknown_width());
  const pe = new Fields(bytes, true, magic === PE32_PLUS_MAGIC ? 64 : 32);
  const directories = optional + 80 + 4 * pe.wordBytes;
  const directory = (index: number): number => (index < pe.u32(directories - 4) ? pe.u32(directories + 8 * index) : 0);

  const sections = readSections(pe, header);
  const locate: Locate = (rva) => {
    const section = sections.find(({ address, content }) => rva >= address && rva < Number(address) + content.length);
    if (section) return section.offset + rva - Number(section.address);
    return rva < pe.u32(optional + 60) ? rva : undefined;
  };
  const { imports, complete } = readImports(pe, locate, directory);
  if (!complete) file.skipPart(messages.imports_outside_file());

  const end = Math.max(pe.u32(optional + 60), ...sections.map(({ offset, content }) => offset + content.length));
  file.addFacts({
    subsystem: SUBSYSTEMS[pe.u16(optional + 68)],
    link_time: new Date(pe.u32(header + 4) * 1000).toISOString(),
    image_base: hex(pe.address(optional + 32 - pe.wordBytes)),
    dotnet: directory(DIRECTORY.dotNet) !== 0,
    signature: directory(DIRECTORY.certificates) === 0 ? "none" : "present, not verified",
    bytes_after_sections: Math.max(0, bytes.length - end),
  });
  const entry = pe.u32(optional + 16);
  const entryOffset = entry === 0 ? undefined : locate(entry);
  await describeExecutable(bytes, file, {
    format: "PE",
    arch: MACHINES[pe.u16(header)] ?? `machine ${hex(pe.u16(header))}`,
    bits: pe.bits,
    kind: pe.u16(header + 18) & IMAGE_FILE_DLL ? "shared library" : "executable",
    entryPoint: BigInt(entry),
    code: entryOffset === undefined ? undefined : { offset: entryOffset, address: BigInt(entry) },
    sections,
    libraries: [...new Set(imports.flatMap(({ library }) => library ?? []))],
    imports,
  });
}

function readSections(pe: Fields, header: number): PeSection[] {
  const count = pe.u16(header + 2);
  if (count > MAX_SECTIONS) throw new Corrupt(messages.too_many_sections({ count }));
  const longNames = pe.u32(header + 8) + pe.u32(header + 12) * SYMBOL_ROW_BYTES;
  return rowsAt(header + 20 + pe.u16(header + 16), count, SECTION_ROW_BYTES).map((at) => {
    const [fileBytes, offset] = [pe.u32(at + 16), pe.u32(at + 20)];
    // Linkers may leave out the padding of the last sector.
    if (fileBytes > 0 && offset + fileBytes > pe.bytes.length + SECTOR_BYTES) {
      throw new Corrupt(messages.section_past_the_end());
    }
    const name = pe.name(at, 8);
    // "/92" stands for the name at byte 92 of the string table.
    const longName = /^\/\d+$/.test(name) && longNames > 0 ? pe.name(longNames + Number(name.slice(1))) : "";
    return {
      name: longName || name,
      address: BigInt(pe.u32(at + 12)),
      size: pe.u32(at + 8) || fileBytes,
      offset,
      content: pe.bytes.subarray(offset, offset + fileBytes),
    };
  });
}

/** Ordinary imports, then those loaded on first use. One without a name is shown by its ordinal, as "#12". */
function readImports(
  pe: Fields,
  locate: Locate,
  directory: (index: number) => number,
): { imports: Import[]; complete: boolean } {
  const imports: Import[] = [];
  let complete = true;
  let rows = 0;
  const find = (rva: number): number | undefined => {
    checkRowCount(++rows);
    const offset = locate(rva);
    if (offset === undefined) complete = false;
    return offset;
  };
  const tables = [
    // Old linkers fill only the address table, at byte 16, which holds the same names until the program is loaded.
    { rva: directory(DIRECTORY.imports), rowBytes: 20, libraryAt: 12, namesAt: 0, otherNamesAt: 16 },
    { rva: directory(DIRECTORY.delayImports), rowBytes: 32, libraryAt: 4, namesAt: 16, otherNamesAt: 16 },
  ];
  for (const { rva, rowBytes, libraryAt, namesAt, otherNamesAt } of tables) {
    for (
      let row = rva === 0 ? undefined : find(rva);
      row !== undefined && pe.u32(row + libraryAt) !== 0;
      row += rowBytes
    ) {
      const libraryName = find(pe.u32(row + libraryAt));
      const names = find(pe.u32(row + namesAt) || pe.u32(row + otherNamesAt));
      if (libraryName === undefined || names === undefined) break;
      const library = pe.name(libraryName);
      for (let at = names; pe.address(at) !== 0n; at += pe.wordBytes) {
        const isOrdinal = pe.address(at) >> BigInt(pe.bits - 1) === 1n;
        const hint = isOrdinal ? at : find(pe.u32(at));
        if (hint === undefined) break;
        checkRowCount(imports.push({ name: isOrdinal ? `#${pe.u16(at)}` : pe.name(hint + 2), library }));
      }
    }
  }
  return { imports, complete };
}
