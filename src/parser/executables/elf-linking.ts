/** An ELF file's libraries and imports, read as the loader reads them: from the dynamic segment, not from sections. */
import type { Fields } from "../fields.ts";
import { checkRowCount, type Import } from "./executable.ts";

const DT = {
  NULL: 0,
  NEEDED: 1,
  PLTRELSZ: 2,
  HASH: 4,
  STRTAB: 5,
  SYMTAB: 6,
  RELA: 7,
  RELASZ: 8,
  REL: 17,
  RELSZ: 18,
  PLTREL: 20,
  JMPREL: 23,
  GNU_HASH: 0x6ffffef5,
  VERSYM: 0x6ffffff0,
  FLAGS_1: 0x6ffffffb,
  VERNEED: 0x6ffffffe,
};
const DF_1_PIE = 0x08000000n;
const SHN_UNDEF = 0;

export interface Linking {
  libraries: string[];
  imports: Import[];
  isPositionIndependentExecutable: boolean;
}

interface DynamicTable {
  value(tag: number): bigint;
  /** Where in the file the table that a tag points to lies. */
  offset(tag: number): number | undefined;
}

export function readLinking(
  elf: Fields,
  segment: { offset: number; fileBytes: number },
  offsetOf: (address: bigint) => number | undefined,
): Linking {
  const tags = new Map<number, bigint>();
  const needed: number[] = [];
  const end = segment.offset + segment.fileBytes;
  for (let at = segment.offset; at < end && elf.word(at) !== DT.NULL; at += 2 * elf.wordBytes) {
    if (elf.word(at) === DT.NEEDED) needed.push(elf.word(at + elf.wordBytes));
    else tags.set(elf.word(at), elf.address(at + elf.wordBytes));
    checkRowCount(needed.length + tags.size);
  }
  const value = (tag: number): bigint => tags.get(tag) ?? 0n;
  const dynamic: DynamicTable = { value, offset: (tag) => (tags.has(tag) ? offsetOf(value(tag)) : undefined) };
  const strings = dynamic.offset(DT.STRTAB) ?? elf.bytes.length;
  return {
    libraries: needed.map((at) => elf.name(strings + at)),
    imports: readImports(elf, dynamic, strings),
    isPositionIndependentExecutable: (value(DT.FLAGS_1) & DF_1_PIE) !== 0n,
  };
}

/** The undefined symbols. ELF ties one to a library only through the version that it asks for. */
function readImports(elf: Fields, dynamic: DynamicTable, strings: number): Import[] {
  const symbols = dynamic.offset(DT.SYMTAB);
  if (symbols === undefined) return [];
  const versions = dynamic.offset(DT.VERSYM);
  const libraries = librariesByVersion(elf, dynamic.offset(DT.VERNEED), strings);
  const [rowBytes, sectionAt] = elf.bits === 64 ? [24, 6] : [16, 14];
  const count = Math.max(hashedSymbolCount(elf, dynamic), relocatedSymbolCount(elf, dynamic));
  const imports: Import[] = [];
  for (let index = 1; index < count; index++) {
    const at = symbols + index * rowBytes;
    if (elf.u16(at + sectionAt) !== SHN_UNDEF || elf.u32(at) === 0) continue;
    const version = versions === undefined ? 0 : elf.u16(versions + 2 * index) & 0x7fff;
    checkRowCount(imports.push({ name: elf.name(strings + elf.u32(at)), library: libraries.get(version) ?? null }));
  }
  return imports;
}

/** The symbol table states no length. A hash table gives it away. */
function hashedSymbolCount(elf: Fields, dynamic: DynamicTable): number {
  const gnu = dynamic.offset(DT.GNU_HASH);
  if (gnu === undefined) {
    const classic = dynamic.offset(DT.HASH);
    return classic === undefined ? 0 : elf.u32(classic + 4);
  }
  const [bucketCount, firstHashed] = [elf.u32(gnu), elf.u32(gnu + 4)];
  const buckets = gnu + 16 + elf.u32(gnu + 8) * elf.wordBytes;
  const chains = buckets + 4 * bucketCount;
  let last = 0;
  for (let at = buckets; at < chains; at += 4) last = Math.max(last, elf.u32(at));
  if (last < firstHashed) return firstHashed;
  // The lowest bit marks the end of a chain.
  while ((elf.u32(chains + 4 * (last - firstHashed)) & 1) === 0) last++;
  return last + 1;
}

/** A file that exports nothing has an empty hash table. Its relocations still name what it imports. */
function relocatedSymbolCount(elf: Fields, dynamic: DynamicTable): number {
  const tables = [
    { tag: DT.RELA, sizeTag: DT.RELASZ, words: 3 },
    { tag: DT.REL, sizeTag: DT.RELSZ, words: 2 },
    { tag: DT.JMPREL, sizeTag: DT.PLTRELSZ, words: Number(dynamic.value(DT.PLTREL)) === DT.RELA ? 3 : 2 },
  ];
  // MIPS packs a relocation's fields in a way of its own, and always has a full hash table.
  const EM_MIPS = 8;
  if (elf.u16(18) === EM_MIPS) return 0;
  let count = 0;
  for (const { tag, sizeTag, words } of tables) {
    const start = dynamic.offset(tag);
    if (start === undefined) continue;
    const end = start + Number(dynamic.value(sizeTag));
    for (let at = start; at < end; at += words * elf.wordBytes) {
      count = Math.max(count, Number(elf.address(at + elf.wordBytes) >> (elf.bits === 64 ? 32n : 8n)) + 1);
    }
  }
  return count;
}

function librariesByVersion(elf: Fields, start: number | undefined, strings: number): Map<number, string> {
  const libraries = new Map<number, string>();
  let rows = 0;
  for (const need of start === undefined ? [] : linkedRows(elf, start)) {
    const library = elf.name(strings + elf.u32(need + 4));
    for (const version of linkedRows(elf, need + elf.u32(need + 8))) {
      checkRowCount(++rows);
      libraries.set(elf.u16(version + 6), library);
    }
  }
  return libraries;
}

/** Both kinds of version row end with the distance to the next one, or with zero. */
function* linkedRows(elf: Fields, start: number): Generator<number> {
  for (let at = start, step = -1; step !== 0; at += step) {
    yield at;
    step = elf.u32(at + 12);
  }
}
