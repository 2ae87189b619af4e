import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import iconv from "iconv-lite";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ar, SQUEEZED, tar, zip } from "../../../test/samples/archives.ts";
import { codesOf, locatorsOf, parse, ready, textOf } from "../../../test/samples/parse.ts";
import { describeWith } from "../../../test/support/needs.ts";

const NOTE = "a harmless note\n";

/** The same bytes each time: ZipCrypto's header is random, and its check lets one wrong password in 256 through. */
async function lockedZip(options) {
  const random = vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => bytes.fill(7));
  onTestFinished(() => random.mockRestore());
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, password: "contraseña", ...options });
  await writer.add("note.txt", new TextReader(NOTE), { lastModDate: new Date(2024, 0, 1) });
  return Buffer.from(await writer.close());
}

describe("zip", () => {
  it("gives each inner file a locator, hashes and text", async () => {
    const result = await ready("a.zip", zip({ "docs/": "", "docs/b.zip": zip({ "note.txt": NOTE }) }));
    expect(result.files.map(({ locator, parent, kind, is_archive }) => [locator, parent, kind, is_archive])).toEqual([
      ["a.zip", null, "file", true],
      ["a.zip!docs/", 0, "folder", false],
      ["a.zip!docs/b.zip", 0, "file", true],
      ["a.zip!docs/b.zip!note.txt", 2, "file", false],
    ]);
    expect(result.files[3].hashes.sha256).toBe(createHash("sha256").update(NOTE).digest("hex"));
    expect(result.chunks).toEqual([{ file: 3, line: 1, section: null, text: NOTE }]);
  });

  it("keeps apart entries of one name", async () => {
    const members = ["a", "a (2)", "a"].map((name) => ({ name, content: NOTE }));
    expect(new Set(locatorsOf(await ready("z", zip(members)))).size).toBe(4);
  });

  it("reads an entry that poses as a folder", async () => {
    expect(textOf(await ready("z", zip({ "a/": NOTE })), { locator: "z!a/" })).toBe(NOTE);
  });

  it.each([
    ["cp437", "Größe für März.txt"],
    ["cp866", "Счёт на оплату.txt"],
    ["cp932", "請求書です.txt"],
    ["gbk", "发票信息.txt"],
    ["utf-8", "señal.txt"],
  ])("reads a name in %s", async (encoding, name) => {
    expect((await ready("z", zip([{ name: iconv.encode(name, encoding), content: "" }]))).files[1].path).toBe(name);
  });

  it("tells a jar", async () => {
    expect((await ready("z", zip({ "META-INF/MANIFEST.MF": "" }))).files[0].type).toBe("jar");
  });

  describe.each([
    ["WinZip AES", {}],
    ["ZipCrypto", { zipCrypto: true }],
  ])("under %s", (_, options) => {
    it.each([
      [undefined, "no password was given"],
      ["wrong", "encrypted"],
    ])("lists an entry as encrypted and not inspected, with the password %s", async (password, reason) => {
      const result = await ready("a.zip", await lockedZip(options), { password });
      expect(result.files[1]).toMatchObject({ path: "note.txt", size: NOTE.length, encrypted: true, hashes: null });
      expect(result.files[1].not_inspected).toContain(reason);
      expect([codesOf(result), result.chunks]).toEqual([["encrypted"], []]);
    });

    it("opens it with the right password, which the result does not repeat", async () => {
      const result = await ready("a.zip", zip({ "b.zip": await lockedZip(options) }), { password: "contraseña" });
      expect([textOf(result, { locator: "a.zip!b.zip!note.txt" }), result.files[2].encrypted]).toEqual([NOTE, true]);
      expect(JSON.stringify(result)).not.toContain("contraseña");
    });
  });
});

describe("compressed files", () => {
  it.each(Object.entries({ gz: gzipSync("squeezed note\n"), ...SQUEEZED }))(
    "%s is read through all its streams",
    async (type, bytes) => {
      const result = await ready(`log.${type}`, Buffer.concat([bytes, bytes]));
      expect([result.files[0].type, textOf(result, { locator: `log.${type}!log` })]).toEqual([
        type,
        "squeezed note\n".repeat(2),
      ]);
    },
  );

  it("reads a Debian package down to its files", async () => {
    const result = await ready("a.deb", ar({ "debian-binary": "2.0\n", "data.tar.gz": gzipSync(tar({ note: NOTE })) }));
    expect(textOf(result, { locator: "a.deb!data.tar.gz!note" })).toBe(NOTE);
  });
});

describeWith({ programs: ["xz", "bzip2", "zstd", "bsdtar"] }, "real compressors", () => {
  describe.each(["xz", "bzip2", "zstd"])("%s", (program) => {
    const compress = (input) => execFileSync(program, ["-c", "-1"], { input });

    it("may hold a file of its own kind", async () => {
      const result = await ready("a", compress(tar({ b: compress(NOTE), c: "x".repeat(200_000) })));
      expect([textOf(result, { locator: "a!b!b" }), result.files.at(-1).size]).toEqual([NOTE, 200_000]);
    });

    it("is held to the ratio", async () => {
      expect(await parse("a", compress(Buffer.alloc(4_000_000)))).toMatchObject({ rule: "compression_ratio" });
    });
  });

  const convert = (format, members) =>
    execFileSync("bsdtar", ["--format", format, "-cf", "-", "@-"], { input: tar(members) });

  it.each([
    ["7zip", "7z"],
    ["iso9660", "iso"],
    ["newc", "cpio"],
    ["v7tar", "tar"],
  ])("reads %s", async (format, type) => {
    const result = await ready("a", convert(format, { "note.txt": NOTE }));
    expect([result.files[0].type, textOf(result, { locator: "a!note.txt" })]).toEqual([type, NOTE]);
  });

  it("holds 7z to the ratio, and never takes a cut one for empty", async () => {
    expect(await parse("a", convert("7zip", { zeros: Buffer.alloc(4_000_000) }))).toMatchObject({
      rule: "compression_ratio",
    });
    expect(await parse("a", convert("7zip", { note: NOTE }).subarray(0, 60))).toMatchObject({ rule: "corrupt" });
  });
});

describe("damage", () => {
  const long = { a: createHash("shake128", { outputLength: 5000 }).digest() };
  const whole = {
    zip: zip(long),
    tar: tar(long),
    gz: gzipSync(long.a),
    tgz: gzipSync(tar(long)),
    deb: ar(long),
    ...SQUEEZED,
  };

  it.each(Object.entries(whole))("half a %s is rejected as an upload, and labelled inside one", async (_, bytes) => {
    const half = bytes.subarray(0, bytes.length / 2);
    expect(await parse("half", half)).toMatchObject({ rule: "corrupt", reason: expect.stringContaining("cut short") });
    const result = await ready("a.zip", zip({ half, "note.txt": NOTE }));
    expect(result.files[1].not_inspected).toContain("unreadable");
    expect(textOf(result, { locator: "a.zip!note.txt" })).toBe(NOTE);
  });

  it("labels a zip entry whose checksum is wrong", async () => {
    const result = await ready("a.zip", zip([{ name: "a", content: NOTE, checksum: 1 }]));
    expect([result.files[1].not_inspected, codesOf(result)]).toEqual([
      expect.stringContaining("checksum"),
      ["not_inspected"],
    ]);
  });
});
