/** ELF, after the System V ABI. The 32-bit and 64-bit layouts mostly differ only in the size of a word. */

import { Corrupt } from "../errors.ts";
import { Fields } from "../fields.ts";
import type { Subject } from "../subject.ts";
import { type Linking, readLinking } from "./elf-linking.ts";
import { describeExecutable, rowsAt, type Section } from "./executable.ts";
import { messages } from "./messages.ts";

const MACHINES: Record<number, string> = {
  2: "sparc",
  3: "x86",
  4: "m68k",
  8: "mips",
  20: "powerpc",
  21: "powerpc64",
  22: "s390",
  40: "arm",
  42: "superh",
  43: "sparc64",
  62: "x86-64",
  183: "arm64",
  243: "risc-v",
  247: "bpf",
  258: "loongarch",
};
const KINDS: Record<number, string> = { 1: "object", 2: "executable", 3: "shared library", 4: "core dump" };
const [PT_LOAD, PT_DYNAMIC, PT_INTERP] = [1, 2, 3];
const SHT_NOBITS = 8;
const SHN_XINDEX = 0xffff;
const ENTRY_AT = 24;

interface Segment {
  type: number;
  offset: number;
  address: bigint;
  fileBytes: number;
}

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const [width, order] = [bytes.readUInt8(4), bytes.readUInt8(5)];
  if (width !== 1 && width !== 2) throw new Corrupt(messages.unknown_width());
  const elf = new Fields(bytes, order !== 2, width === 2 ? 64 : 32);
  const segments = readSegments(elf);
  const loaded = segments.filter(({ type }) => type === PT_LOAD);
  if (loaded.some(({ offset, fileBytes }) => fileBytes > 0 && offset + fileBytes > bytes.length)) {
    throw new Corrupt(messages.segment_past_the_end());
  }
  const offsetOf = (address: bigint): number | undefined => {
    const segment = loaded.find((it) => address >= it.address && address - it.address < it.fileBytes);
    return segment && segment.offset + Number(address - segment.address);
  };
  const sections = readSections(elf);
  if (!sections && loaded.length === 0) throw new Corrupt(messages.section_table_past_the_end());
  // The loader never reads the section table, so a program can ruin it and still run.
  if (!sections) file.skipPart(messages.section_table_unreadable());

  const present = (type: number): Segment | undefined => segments.find((it) => it.type === type && it.fileBytes > 0);
  const [dynamic, interpreter] = [present(PT_DYNAMIC), present(PT_INTERP)];
  const linking: Linking = dynamic
    ? readLinking(elf, dynamic, offsetOf)
    : { libraries: [], imports: [], isPositionIndependentExecutable: false };
  file.addFacts({ linking: dynamic ? "dynamic" : "static", interpreter: interpreter && elf.name(interpreter.offset) });

  const entryPoint = elf.address(ENTRY_AT);
  const entryOffset = entryPoint === 0n ? undefined : offsetOf(entryPoint);
  await describeExecutable(bytes, file, {
    format: "ELF",
    arch: MACHINES[elf.u16(18)] ?? `machine ${elf.u16(18)}`,
    bits: elf.bits,
    kind: linking.isPositionIndependentExecutable ? "executable" : (KINDS[elf.u16(16)] ?? "unknown"),
    entryPoint,
    code: entryOffset === undefined ? undefined : { offset: entryOffset, address: entryPoint },
    sections: sections ?? [],
    libraries: linking.libraries,
    imports: linking.imports,
  });
}

/** Where the header's 16-bit fields start: after three words, the flags and the header's own size. */
function tableFieldsAt(elf: Fields): number {
  return ENTRY_AT + 3 * elf.wordBytes + 6;
}

function readSegments(elf: Fields): Segment[] {
  const word = elf.wordBytes;
  const fields = tableFieldsAt(elf);
  return rowsAt(elf.word(ENTRY_AT + word), elf.u16(fields + 2), elf.u16(fields)).map((at) => ({
    type: elf.u32(at),
    offset: elf.word(at + word),
    address: elf.address(at + 2 * word),
    fileBytes: elf.word(at + 4 * word),
  }));
}

/** Without the null section that every table starts with. Null when the table cannot be read. */
function readSections(elf: Fields): Section[] | null {
  const word = elf.wordBytes;
  const fields = tableFieldsAt(elf);
  const start = elf.word(ENTRY_AT + 2 * word);
  if (start === 0) return [];
  const rowBytes = elf.u16(fields + 4);
  const [addressAt, offsetAt, sizeAt, linkAt] = [8 + word, 8 + 2 * word, 8 + 3 * word, 8 + 4 * word];
  if (rowBytes !== 16 + 6 * word || start + rowBytes > elf.bytes.length) return null;
  // Numbers too large for the header stand in the null section.
  const count = elf.u16(fields + 6) || elf.word(start + sizeAt);
  const namesIndex = elf.u16(fields + 8) === SHN_XINDEX ? elf.u32(start + linkAt) : elf.u16(fields + 8);
  if (start + count * rowBytes > elf.bytes.length || namesIndex >= count) return null;
  const names = elf.word(start + namesIndex * rowBytes + offsetAt);
  return rowsAt(start + rowBytes, count - 1, rowBytes).map((at) => {
    const [offset, size] = [elf.word(at + offsetAt), elf.word(at + sizeAt)];
    return {
      name: namesIndex === 0 ? "" : elf.name(names + elf.u32(at)),
      address: elf.address(at + addressAt),
      size,
      content: elf.bytes.subarray(offset, elf.u32(at + 4) === SHT_NOBITS ? offset : offset + size),
    };
  });
}
