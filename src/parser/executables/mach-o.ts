/** Mach-O, after Apple's <mach-o/loader.h>, <mach-o/nlist.h> and <mach-o/fat.h>. */

import { Corrupt } from "../errors.ts";
import { Fields } from "../fields.ts";
import type { Subject } from "../subject.ts";
import type { EntryPoint } from "./disassembly.ts";
import { checkRowCount, describeExecutable, hex, type Import, rowsAt, type Section } from "./executable.ts";
import { messages } from "./messages.ts";

const CPUS: Record<string, string> = {
  "0x7": "x86",
  "0x1000007": "x86-64",
  "0xc": "arm",
  "0x100000c": "arm64",
  "0x12": "powerpc",
  "0x1000012": "powerpc64",
};
const KINDS: Record<number, string> = {
  1: "object",
  2: "executable",
  4: "core dump",
  6: "shared library",
  8: "bundle",
};
const LC = { SEGMENT: 0x1, SYMTAB: 0x2, UNIXTHREAD: 0x5, SEGMENT_64: 0x19, CODE_SIGNATURE: 0x1d, MAIN: 0x80000028 };
/** Plain, lazy, weak, re-exported and upward libraries, which share one numbering. */
const LC_LIBRARIES = [0xc, 0x20, 0x80000018, 0x8000001f, 0x80000023];
/** Which register of a thread's first state is the program counter. */
const PROGRAM_COUNTER: Record<string, number> = { x86: 10, "x86-64": 16, arm: 15, arm64: 32 };
const [FAT_MAGIC, FAT_MAGIC_64] = [0xcafebabe, 0xcafebabf];
const UNDEFINED_EXTERNAL = 0x01;

interface Command {
  type: number;
  at: number;
}

interface Segment {
  address: bigint;
  offset: number;
  fileBytes: number;
  sectionRows: number[];
}

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const slice = chooseSlice(bytes, file);
  const magic = slice.toString("hex", 0, 4);
  if (!/^(c[ef]faedfe|feedfac[ef])$/.test(magic)) throw new Corrupt(messages.slice_without_header());
  const macho = new Fields(slice, magic.startsWith("c"), magic.includes("cf") ? 64 : 32);
  const commands = readCommands(macho);
  const find = (type: number): number | undefined => commands.find((command) => command.type === type)?.at;

  const segments = readSegments(macho, commands);
  const libraries = commands
    .filter(({ type }) => LC_LIBRARIES.includes(type))
    .map(({ at }) => macho.name(at + macho.u32(at + 8)));
  const arch = archOf(macho.u32(4));
  const entry = findEntry(macho, arch, segments, { main: find(LC.MAIN), thread: find(LC.UNIXTHREAD) });
  file.addFacts({ signature: find(LC.CODE_SIGNATURE) === undefined ? "none" : "present, not verified" });
  await describeExecutable(bytes, file, {
    format: "Mach-O",
    arch,
    bits: macho.bits,
    kind: KINDS[macho.u32(12)] ?? "unknown",
    entryPoint: entry?.address ?? 0n,
    code: entry && { address: entry.address, offset: entry.offset + slice.byteOffset - bytes.byteOffset },
    sections: segments.flatMap(({ sectionRows }) => sectionRows.map((at) => readSection(macho, at))),
    libraries,
    imports: readImports(macho, find(LC.SYMTAB), libraries),
  });
}

/** Of a universal file, the x86-64 slice, which can be disassembled, or else the first. */
function chooseSlice(bytes: Buffer, file: Subject): Buffer {
  const magic = bytes.readUInt32BE(0);
  if (magic !== FAT_MAGIC && magic !== FAT_MAGIC_64) return bytes;
  const fat = new Fields(bytes, false, magic === FAT_MAGIC_64 ? 64 : 32);
  const slices = rowsAt(8, fat.u32(4), fat.bits === 64 ? 32 : 20).map((at) => {
    const [offset, size] = [fat.word(at + 8), fat.word(at + 8 + fat.wordBytes)];
    if (offset + size > bytes.length) throw new Corrupt(messages.slice_past_the_end());
    return { arch: archOf(fat.u32(at)), bytes: bytes.subarray(offset, offset + size) };
  });
  const chosen = slices.find(({ arch }) => arch === "x86-64") ?? slices[0];
  if (!chosen) throw new Corrupt(messages.no_slices());
  file.addFacts({ architectures: slices.map(({ arch }) => arch).join(", ") });
  if (slices.length > 1) file.skipPart(messages.one_slice_shown({ arch: chosen.arch }));
  return chosen.bytes;
}

function archOf(cpu: number): string {
  return CPUS[hex(cpu)] ?? `cpu ${hex(cpu)}`;
}

function readCommands(macho: Fields): Command[] {
  const count = macho.u32(16);
  checkRowCount(count);
  const commands: Command[] = [];
  for (let at = 24 + macho.wordBytes; commands.length < count; at += macho.u32(at + 4)) {
    if (macho.u32(at + 4) < 8) throw new Corrupt(messages.empty_load_command());
    commands.push({ type: macho.u32(at), at });
  }
  return commands;
}

function readSegments(macho: Fields, commands: Command[]): Segment[] {
  const word = macho.wordBytes;
  let sectionCount = 0;
  return commands
    .filter(({ type }) => type === LC.SEGMENT || type === LC.SEGMENT_64)
    .map(({ at }) => {
      const [offset, fileBytes] = [macho.word(at + 24 + 2 * word), macho.word(at + 24 + 3 * word)];
      if (offset + fileBytes > macho.bytes.length) throw new Corrupt(messages.segment_past_the_end());
      const sectionRows = rowsAt(at + 40 + 4 * word, macho.u32(at + 32 + 4 * word), macho.bits === 64 ? 80 : 68);
      sectionCount += sectionRows.length;
      checkRowCount(sectionCount);
      return { address: macho.address(at + 24), offset, fileBytes, sectionRows };
    });
}

function readSection(macho: Fields, at: number): Section {
  const [size, offset] = [macho.word(at + 32 + macho.wordBytes), macho.u32(at + 32 + 2 * macho.wordBytes)];
  // A section that is filled with zeros at run time has no offset.
  const content = macho.bytes.subarray(offset, offset === 0 ? 0 : offset + size);
  return { name: macho.name(at, 16), address: macho.address(at + 32), size, content };
}

/** Newer programs give a place in the file; older ones, the registers that their first thread starts with. */
function findEntry(
  macho: Fields,
  arch: string,
  segments: Segment[],
  { main, thread }: { main: number | undefined; thread: number | undefined },
): EntryPoint | undefined {
  if (main !== undefined) {
    const offset = macho.word(main + 8);
    const segment = segments.find((it) => offset >= it.offset && offset < it.offset + it.fileBytes);
    return segment && { offset, address: BigInt.asUintN(64, segment.address + BigInt(offset - segment.offset)) };
  }
  if (thread === undefined) return undefined;
  const address = macho.address(thread + 16 + (PROGRAM_COUNTER[arch] ?? 0) * macho.wordBytes);
  const segment = segments.find((it) => address >= it.address && address - it.address < it.fileBytes);
  return segment && { offset: segment.offset + Number(address - segment.address), address };
}

function readImports(macho: Fields, command: number | undefined, libraries: string[]): Import[] {
  if (command === undefined) return [];
  const [start, count, strings] = [macho.u32(command + 8), macho.u32(command + 12), macho.u32(command + 16)];
  const imports: Import[] = [];
  for (let index = 0; index < count; index++) {
    const at = start + index * (8 + macho.wordBytes);
    if (macho.u8(at + 4) !== UNDEFINED_EXTERNAL) continue;
    const library = libraries[(macho.u16(at + 6) >> 8) - 1] ?? null;
    checkRowCount(imports.push({ name: macho.name(strings + macho.u32(at)), library }));
  }
  return imports;
}
