/** Tiny executables of each format. Their code sets up a frame and returns, and is only ever read. */
import { type Field, pack, padded, u16, u32 } from "./archives.ts";

/** push rbp; mov rbp, rsp; xor eax, eax; pop rbp; ret */
export const CODE = Buffer.from("554889e531c05dc3", "hex");

/** Lays blocks at their offsets. */
function image(size: number, blocks: [offset: number, block: Buffer][]): Buffer {
  const bytes = Buffer.alloc(size);
  for (const [offset, block] of blocks) block.copy(bytes, offset);
  return bytes;
}

function fields(width: number, ...values: number[]): Field[] {
  return values.map((value) => [width, value]);
}

/** Loaded at 0x10000 with its code at 0x10400. It imports `puts` and needs libc.so.6. */
export function elf({ bits = 64, order = "LE" as "LE" | "BE", machine = 62, sectionTable = true } = {}): Buffer {
  const [word, base] = [bits / 8, 0x10000];
  const ordered = (...list: (Field | Field[])[]): Buffer =>
    pack(
      list.flatMap((it) => (Array.isArray(it[0]) ? (it as Field[]) : [it as Field])),
      order,
    );
  const segment = (type: number, offset: number, size: number): Buffer =>
    padded(
      ordered(fields(4, type, ...(bits === 64 ? [5] : [])), fields(word, offset, base + offset, 0, size, size)),
      8 + 6 * word,
    );
  const section = (name: number, type: number, offset: number, size: number): Buffer =>
    padded(ordered(fields(4, name, type), fields(word, 0, base + offset, offset, size)), 16 + 6 * word);
  const symbolBytes = bits === 64 ? 24 : 16;
  return image(0x600, [
    [
      0,
      ordered(
        padded(pack(["\x7fELF", ...fields(1, bits / 32, order === "LE" ? 1 : 2, 1)]), 16),
        fields(2, 2, machine),
        fields(4, 1),
        fields(word, base + 0x400, 0x40, sectionTable ? 0x500 : 0),
        fields(4, 0),
        fields(2, 40 + 3 * word, 8 + 6 * word, 2, 16 + 6 * word, 3, 2),
      ),
    ],
    [0x40, Buffer.concat([segment(1, 0, 0x500), segment(2, 0x100, 10 * word)])],
    [0x100, ordered(fields(word, 1, 1, 4, base + 0x180, 5, base + 0x200, 6, base + 0x280))],
    [0x180, ordered(fields(4, 1, 2))],
    [0x200, pack(["\0libc.so.6\0puts\0.text\0.strtab\0"])],
    [0x280 + symbolBytes, ordered(fields(4, 11))],
    [0x400, CODE],
    [0x500 + 16 + 6 * word, Buffer.concat([section(16, 1, 0x400, CODE.length), section(22, 3, 0x200, 30)])],
  ]);
}

/** One section at RVA 0x1000, which starts with the code. It imports by name, by ordinal, and on first use. */
export function pe({ bits = 64 } = {}): Buffer {
  const word = bits / 8;
  const directories = 0x58 + 80 + 4 * word;
  const ordinal = pack([
    [word / 2, 12],
    [word / 2, 2 ** (bits / 2 - 1)],
  ]);
  return image(0x400, [
    [0, pack(["MZ"])],
    [
      0x3c,
      pack([u32(0x40), "PE\0\0", ...fields(2, bits === 64 ? 0x8664 : 0x14c, 1), ...fields(4, 1_700_000_000, 0, 0)]),
    ],
    [0x54, pack([...fields(2, directories - 0x58 + 128, 2, bits === 64 ? 0x20b : 0x10b)])],
    [0x58 + 16, pack(fields(4, 0x1000))],
    [0x58 + 60, pack([...fields(4, 0x200, 0), u16(3)])],
    [directories - 4, pack(fields(4, 16, 0, 0, 0x1020))],
    [directories + 13 * 8, pack(fields(4, 0x1060))],
    [directories + 128, pack([padded(".text", 8), ...fields(4, 0x180, 0x1000, 0x200, 0x200)])],
    [0x200, CODE],
    [0x220, pack(fields(4, 0x10c0, 0, 0, 0x1100, 0x10c0))],
    [0x260, pack(fields(4, 1, 0x1120, 0, 0, 0x10e0))],
    [0x2c0, pack([[word, 0x1110], ordinal])],
    [0x2e0, pack(fields(word, 0x1130))],
    [0x300, pack(["KERNEL32.dll\0\0\0\0", "\0\0ExitProcess\0\0\0", "USER32.dll\0\0\0\0\0\0", "\0\0MessageBeep"])],
  ]);
}

/** Loaded at 0x100000000 with its code at 0x100000300. It imports `_puts` from libSystem. */
export function machO(cpu = 0x1000007): Buffer {
  const base = 2 ** 32;
  const text = padded("__TEXT", 16);
  const section = padded(pack([padded("__text", 16), text, ...fields(8, base + 0x300, CODE.length), u32(0x300)]), 80);
  const commands = pack([
    ...[...fields(4, 0x19, 152), text, ...fields(8, base, 0x400, 0, 0x400), ...fields(4, 5, 5, 1, 0), section],
    ...[...fields(4, 0xc, 56, 24, 0, 0, 0), padded("/usr/lib/libSystem.B.dylib", 32)],
    ...[...fields(4, 0x80000028, 24), ...fields(8, 0x300, 0)],
    ...fields(4, 0x2, 24, 0x340, 1, 0x360, 8),
  ]);
  return image(0x400, [
    [0, pack([...fields(4, 0xfeedfacf, cpu, 3, 2, 4, commands.length, 0x80, 0), commands])],
    [0x300, CODE],
    [0x340, pack([u32(1), ...fields(1, 1, 0), u16(0x100)])],
    [0x360, pack(["\0_puts"])],
  ]);
}

export function universalMachO(): Buffer {
  const [arm64, x64] = [0x100000c, 0x1000007];
  const header = pack(fields(4, 0xcafebabe, 2, arm64, 0, 0x400, 0x400, 10, x64, 3, 0x800, 0x400, 10), "BE");
  return Buffer.concat([padded(header, 0x400), machO(arm64), machO(x64)]);
}
