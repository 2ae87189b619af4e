/** Compares the readers with the tools that analysts trust, on real programs. None of the programs is run. */
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, lstatSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { LACKING_PACKAGES, packagePath } from "../../../test/samples/packages.ts";
import { ready } from "../../../test/samples/parse.ts";
import { describeWith } from "../../../test/support/needs.ts";

const PYTHON = "/usr/bin/python3";

const run = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28, env: { ...process.env, LC_ALL: "C" } });
const parsed = async (path) => (await ready("program", readFileSync(path), { limits: { text_chars: 0 } })).files[0];
const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

function systemExecutables(count) {
  const paths = readdirSync("/usr/bin")
    .map((name) => join("/usr/bin", name))
    .filter(isSmallElf);
  expect(paths.length).toBeGreaterThanOrEqual(count);
  return Array.from({ length: count }, (_, index) => paths[Math.floor((index * paths.length) / count)]);
}

function isSmallElf(path) {
  const stats = lstatSync(path);
  if (!stats.isFile() || stats.size > 2_000_000 || !(stats.mode & 0o004)) return false;
  const [descriptor, magic] = [openSync(path, "r"), Buffer.alloc(4)];
  readSync(descriptor, magic);
  closeSync(descriptor);
  return magic.toString() === "\x7fELF";
}

async function compareWithReadelf(path) {
  const output = run("readelf", "--wide", "--file-header", "--sections", "--dynamic", "--dyn-syms", path);
  const { binary } = await parsed(path);
  expect({ path, ...binary, imports: binary.imports.map(({ name }) => name) }).toMatchObject({
    path,
    entry_point: /Entry point address: +(\w+)/.exec(output)[1],
    sections: all(output, /^ +\[ *[1-9]\d*\] (\S+) +\S+ +(\w+) \w+ (\w+)/gm).map(([name, address, size]) => ({
      name,
      address: `0x${BigInt(`0x${address}`).toString(16)}`,
      size: Number.parseInt(size, 16),
    })),
    libraries: all(output, /\(NEEDED\).*\[(.*)\]/g).flat(),
    imports: all(output, / UND ([^@\s]+)/g).flat(),
  });
  return binary;
}

const NOT_LINUX_X64 = (process.platform !== "linux" || process.arch !== "x64") && "Linux on x86-64";

describeWith({ programs: ["readelf", "objdump"], lacking: NOT_LINUX_X64 }, "the system's executables", () => {
  it("have readelf's sections, libraries, imports and entry point: 150 of them", async () => {
    for (const path of systemExecutables(150)) await compareWithReadelf(path);
  });

  it("tie a versioned import to its library", async () => {
    expect((await parsed("/usr/bin/env")).binary.imports).toContainEqual({ name: "abort", library: "libc.so.6" });
  });

  it("disassemble from the entry point as objdump does", async () => {
    const totals = { instructions: 0, sameBytes: 0, sameMnemonic: 0 };
    for (const path of systemExecutables(40)) {
      const { instructions } = (await parsed(path)).disassembly.entry;
      const range = [`--start-address=${instructions[0].address}`, `--stop-address=${instructions.at(-1).address}`];
      const listing = all(run("objdump", "-dzw", "-Mintel", ...range, path), /^ +(\w+):\t([\w ]+)\t(.*)/gm);
      expect(listing.length, path).toBeGreaterThan(5);
      for (const [address, bytes, text] of listing) {
        const ours = instructions.find((instruction) => instruction.address === `0x${address}`);
        totals.instructions++;
        if (ours?.bytes === bytes.replaceAll(" ", "")) totals.sameBytes++;
        if (text.split(" ").includes(ours?.text.split(" ")[0])) totals.sameMnemonic++;
      }
    }
    // They differ in the padding between sections, and on names such as movabs for mov.
    expect(totals.sameBytes / totals.instructions).toBeGreaterThan(0.99);
    expect(totals.sameMnemonic / totals.instructions).toBeGreaterThan(0.98);
  });
});

describeWith({ programs: ["readelf"], lacking: LACKING_PACKAGES }, "ELF files of other machines", () => {
  it.each([
    ["debian/usr/aarch64-linux-gnu/lib/libc.so.6", "arm64"],
    ["debian/usr/i686-linux-gnu/lib/libc.so.6", "x86"],
    ["debian/usr/powerpc-linux-gnu/lib/libc.so.6", "powerpc"],
    ["npm/linux-arm64/bin/esbuild", "arm64"],
  ])("%s agrees with readelf", async (path, arch) => {
    const binary = await compareWithReadelf(packagePath(path));
    expect([binary.arch, binary.imports.length === 0]).toEqual([arch, path.startsWith("npm")]);
  });
});

const PEFILE = `
import json, pefile, sys
pe = pefile.PE(sys.argv[1])
tables = getattr(pe, "DIRECTORY_ENTRY_IMPORT", []) + getattr(pe, "DIRECTORY_ENTRY_DELAY_IMPORT", [])
print(json.dumps({
  "entry_point": hex(pe.OPTIONAL_HEADER.AddressOfEntryPoint),
  "sections": [{"name": s.Name.rstrip(b"\\0").decode(), "size": s.Misc_VirtualSize, "address": hex(s.VirtualAddress)} for s in pe.sections],
  "imports": [{"name": i.name.decode() if i.name else f"#{i.ordinal}", "library": t.dll.decode()} for t in tables for i in t.imports],
}))`;
const LACKING_PEFILE = spawnSync(PYTHON, ["-c", "import pefile"]).status !== 0 && "python3-pefile";

describeWith({ lacking: LACKING_PACKAGES || LACKING_PEFILE }, "PE files", () => {
  it("have pefile's sections, imports and entry point", async () => {
    const paths = readdirSync(packagePath("debian"), { recursive: true }).filter((path) => /\.(exe|dll)$/.test(path));
    expect(paths.length).toBeGreaterThanOrEqual(14);
    for (const path of paths.map((it) => packagePath(`debian/${it}`))) {
      const expected = JSON.parse(run(PYTHON, "-c", PEFILE, path));
      // pefile leaves a long name as its place in the string table.
      for (const section of expected.sections)
        if (section.name.startsWith("/")) section.name = expect.stringMatching(/^\.\w+$/);
      expect({ path, ...(await parsed(path)).binary }).toMatchObject({ path, ...expected });
    }
  });

  const DISTLIB = "lib/python3/dist-packages/distlib";

  it.each([
    [
      `${DISTLIB}/t64.exe`,
      { entry_point: "0x427c", libraries: ["KERNEL32.dll", "SHLWAPI.dll"], sections: 6, imports: 86 },
    ],
    [`${DISTLIB}/t32.exe`, { arch: "x86", bits: 32, dotnet: false }],
    [`${DISTLIB}/t64-arm.exe`, { arch: "arm64", bits: 64 }],
    ["x86_64-w64-mingw32/lib/zlib1.dll", { kind: "shared library", sections: 12, imports: 44 }],
    ["share/win64/gdbserver.exe", { sections: 18, last: ".debug_ranges" }],
    ["lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll", { dotnet: true, imports: 1, libraries: ["mscoree.dll"] }],
  ])("%s has what is known of it", async (path, expected) => {
    const { binary, facts } = await parsed(packagePath(`debian/usr/${path}`));
    const counts = { sections: binary.sections.length, imports: binary.imports.length };
    expect({ ...binary, ...facts, ...counts, last: binary.sections.at(-1).name }).toMatchObject(expected);
  });
});

describeWith({ programs: ["llvm-objdump", "llvm-nm"], lacking: LACKING_PACKAGES }, "Mach-O files", () => {
  it.each([
    ["npm/darwin-arm64/bin/esbuild", "arm64"],
    ["npm/darwin-x64/bin/esbuild", "x86_64"],
    ["npm/fsevents/fsevents.node", "x86_64"],
  ])("%s has LLVM's sections, libraries and imports", async (name, arch) => {
    const path = packagePath(name);
    const { binary } = await parsed(path);
    const headers = run("llvm-objdump", "--macho", `--arch=${arch}`, "--private-headers", path);
    expect(binary.sections.map(({ name, size }) => [name, size])).toEqual(
      all(headers, /sectname (\S+)\n.*\n.*\n +size (\w+)/g).map(([name, size]) => [name, Number(size)]),
    );
    expect(binary.libraries).toEqual(all(headers, /cmd LC_LOAD_DYLIB\n.*\n +name (\S+)/g).flat());
    expect(binary.imports.map(({ name }) => name)).toEqual(
      run("llvm-nm", "-ujp", `--arch=${arch}`, path).trim().split("\n"),
    );
  });

  it("a universal file is described by its x86-64 slice", async () => {
    const { binary, facts } = await parsed(packagePath("npm/fsevents/fsevents.node"));
    expect([facts.architectures, binary.sections.length, binary.libraries.length, binary.imports.length]).toEqual([
      "x86-64, arm64",
      10,
      4,
      51,
    ]);
  });
});
