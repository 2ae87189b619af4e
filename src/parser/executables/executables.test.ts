import { describe, expect, it } from "vitest";
import { zip } from "../../../test/samples/archives.ts";
import { CODE, elf, machO, pe, universalMachO } from "../../../test/samples/executables.ts";
import { parse, ready } from "../../../test/samples/parse.ts";

const upload = async (bytes, options?) => (await ready("program", bytes, options)).files[0];
const texts = (listing, count) => listing.instructions.slice(0, count).map(({ text }) => text);

describe("ELF", () => {
  it.each([
    [64, "LE"],
    [64, "BE"],
    [32, "LE"],
    [32, "BE"],
  ])("is read in %i bits, %s", async (bits, order) => {
    expect((await upload(elf({ bits, order }))).binary).toMatchObject({
      format: "ELF",
      bits,
      entry_point: "0x10400",
      sections: [{ name: ".text", size: 8, address: "0x10400", entropy: 3 }, { name: ".strtab" }],
      libraries: ["libc.so.6"],
      imports: [{ name: "puts", library: null }],
    });
  });

  it("gives its imports without a section table, and says when the table is ruined", async () => {
    const expected = { sections: [], imports: [{ name: "puts" }] };
    expect(await upload(elf({ sectionTable: false }))).toMatchObject({ binary: expected, not_inspected: null });
    expect(await upload(elf().fill(0xff, 40, 48))).toMatchObject({
      binary: expected,
      not_inspected: "its section table is unreadable",
    });
  });
});

describe("PE", () => {
  it.each([
    [64, "x86-64"],
    [32, "x86"],
  ])("is read in %i bits, with imports by name, by ordinal and delayed", async (bits, arch) => {
    const { binary, disassembly } = await upload(pe({ bits }));
    expect(binary).toMatchObject({
      format: "PE",
      arch,
      entry_point: "0x1000",
      sections: [{ name: ".text", size: 0x180 }],
    });
    expect(binary.imports.map(Object.values)).toEqual([
      ["ExitProcess", "KERNEL32.dll"],
      ["#12", "KERNEL32.dll"],
      ["MessageBeep", "USER32.dll"],
    ]);
    expect(texts(disassembly.entry, 1)).toEqual([bits === 64 ? "push rbp" : "push ebp"]);
  });

  it("says when its imports cannot be found", async () => {
    expect((await upload(pe().fill(0x7f, 0x220, 0x224))).not_inspected).toContain("import table");
  });
});

describe("Mach-O", () => {
  it.each([
    ["thin", machO()],
    ["universal", universalMachO()],
  ])("is read when %s", async (_, bytes) => {
    const { binary, disassembly } = await upload(bytes);
    expect(binary).toMatchObject({
      format: "Mach-O",
      arch: "x86-64",
      entry_point: "0x100000300",
      sections: [{ name: "__text", size: 8 }],
      imports: [{ name: "_puts", library: "/usr/lib/libSystem.B.dylib" }],
    });
    expect(disassembly.entry.instructions[1]).toEqual({
      address: "0x100000301",
      bytes: "4889e5",
      text: "mov rbp, rsp",
    });
  });

  it("is not confused with a Java class", async () => {
    expect((await upload(Buffer.from("cafebabe0000003d00000000", "hex"))).type).toBe("class");
  });
});

it.each([
  ["ELF", elf()],
  ["PE", pe()],
  ["Mach-O", machO()],
])("the first part of a %s file is rejected", async (_, bytes) => {
  for (const length of [100, 0x1ff])
    expect(await parse("a", bytes.subarray(0, length))).toMatchObject({ rule: "corrupt" });
});

describe("disassembly", () => {
  it("of an inner file starts at its header, saying so, or at its entry point", async () => {
    const { head, entry } = (await ready("a.zip", zip({ program: elf() }))).files[1].disassembly;
    expect([head.instructions[0].bytes, head.note]).toEqual(["7f45", "These bytes are the ELF header, not code."]);
    expect(texts(entry, 5)).toEqual(["push rbp", "mov rbp, rsp", "xor eax, eax", "pop rbp", "ret"]);
  });

  it("names another architecture, and does not decode its entry point", async () => {
    expect((await upload(elf({ machine: 183 }))).disassembly).toMatchObject({
      head: { note: expect.stringContaining("another architecture: arm64") },
      entry: null,
    });
  });

  it("decodes raw code, and stops at 200 instructions", async () => {
    expect(texts((await upload(CODE)).disassembly.head, 9)).toHaveLength(5);
    expect((await upload(Buffer.alloc(201, 0x90))).disassembly.head.instructions).toHaveLength(200);
  });

  it("of plain text is made on request", async () => {
    expect((await upload("PX")).disassembly).toBeUndefined();
    expect(texts((await upload("PX", { disassemble_text: true })).disassembly.head, 9)).toEqual([
      "push rax",
      "pop rax",
    ]);
  });
});
