/** Files from the test suites of Apache Tika and POI, py-pdf, libarchive and gopacket, and what is known of each. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, it } from "vitest";
import { compoundFile } from "../../test/samples/documents.ts";
import { LACKING_PACKAGES, packagePath } from "../../test/samples/packages.ts";
import { codesOf, parse, ready, textOf } from "../../test/samples/parse.ts";
import { describeWith, sharedPath } from "../../test/support/needs.ts";

const bytesOf = (path) => readFileSync(sharedPath("data/files", path));
const sample = (path, password?) => ready(basename(path), bytesOf(path), { password });
const entriesOf = ({ files }) => files.filter(({ parent }) => parent === 0);
const totalSize = (entries) => entries.reduce((sum, { size }) => sum + size, 0);
const collapsed = (text) => text.replace(/\s+/g, " ");

describeWith({ shared: "data/files" }, "public samples", () => {
  it.each([
    ["pdf/pdflatex-4-pages.pdf", "Hello, here is some text without a meaning", "page 1", { pages: 4 }],
    ["pdf/GeoTopo-komprimiert.pdf", "Stichwortverzeichnis", "page 117", { pages: 117 }],
    ["pdf/multicolumn.pdf", "EU Countries Information", "page 3", { pages: 3, created: "2024-01-03T09:38:26+01:00" }],
    ["pdf/google-doc-document.pdf", "Beautiful is better than ugly.", "page 1", { pages: 1 }],
    ["pdf/testPDFVarious.pdf", "(Kramer)", "page 2", { pages: 2 }],
    ["office/SampleDoc.doc", "I am a test document"],
    ["office/SampleDoc.doc", "This is page two"],
    ["office/SampleDoc.docx", "I am a test document"],
    ["office/SampleDoc.docx", "This is page two"],
    ["office/HeaderFooterUnicode.doc", "€", "header"],
    ["office/HeaderFooterUnicode.doc", "Molière", "footer"],
    ["office/HeaderFooterUnicode.docx", "€", "header"],
    ["office/HeaderFooterUnicode.docx", "Molière", "footer"],
    ["office/SampleSS.xls", "2nd row 2nd column", "sheet First Sheet", { sheets: 3 }],
    ["office/SampleSS.xlsx", "2nd row 2nd column", "sheet First Sheet", { sheets: 3 }],
    ["office/SampleShow.ppt", "Title of the first slide"],
    ["office/SampleShow.pptx", "Title of the first slide", "slide 1"],
    ["office/SampleShow.pptx", "I am the notes of the first slide", "notes of slide 1"],
    ["office/testWORD_various.docx", "This is a footnote.", "footnotes"],
    ["office/testWORD_various.docx", "This is the header text.", "header"],
    ["office/testPPT_various.pptx", "Row 2 Col 3", "slide 1"],
    ["office/testEXCEL-formats.xlsx", " 1,599.99"],
    ["office/testRTF.rtf", "indexation Word"],
    ["mail/testRFC822_base64", "voilà!", "body"],
    ["mail/quick.msg", "The quick brown fox", "body"],
    ["misc/testTXT_win-1252.txt", "“windows”"],
    ["misc/AndroidManifest.xml", "<activity", undefined, { package: "my.quick.app", version: "1.0", activities: 1 }],
  ])("%s has %j, and no warning", async (path, phrase, section?, facts = {}) => {
    const result = await sample(path);
    expect(collapsed(textOf(result, { section }))).toContain(phrase);
    expect({ facts: result.files[0].facts, warnings: result.warnings }).toMatchObject({ facts, warnings: [] });
  });

  it("a text box that is stored twice is read once", async () => {
    expect(textOf(await sample("office/testWORD_various.docx")).match(/Here is a text box/g)).toHaveLength(1);
  });

  it("documents give their text beside what they embed", async () => {
    expect(collapsed(textOf(await sample("office/testODFwithOOo3.odt")))).toContain(
      "Tika is part of the Lucene project.",
    );
    const pdf = await sample("pdf/with-attachment.pdf");
    expect(textOf(pdf)).toContain("Lorem ipsum");
    expect(pdf.files).toMatchObject([{ facts: { pages: 1 } }, { path: "image.png", type: "png" }]);
  });

  it("a scan is said to have no text", async () => {
    expect((await sample("pdf/grayscale-image.pdf")).files).toMatchObject([
      { facts: { pages: 1 }, text: null, not_inspected: expect.stringContaining("no text") },
    ]);
  });

  it("a doc with a macro project is warned of", async () => {
    const result = await ready("a.doc", compoundFile({ "Macros/VBA/dir": "x" }, bytesOf("office/SampleDoc.doc")));
    expect([codesOf(result).includes("macros_detected"), textOf(result).includes("test document")]).toEqual([
      true,
      true,
    ]);
  });

  it.each([
    ["mail/testRFC822_i18nheaders", "If you can read this you understand the example.", []],
    ["mail/testRFC822_multipart_attachments.eml", "EML 1", ["Test TxtA.txt", "Test TxtB.txt"]],
    ["mail/quick.msg", "Test the content transformer", []],
    ["mail/testMSG_att_doc.msg", "test pièce jointe 1", ["test-unicode.doc", "pj1.txt"]],
    ["mail/testMSG_chinese.msg", "格式測試", []],
  ])("%s has its subject and attachments", async (path, subject, attachments) => {
    const result = await sample(path);
    expect(result.files[0].mail.subject).toContain(subject);
    expect(entriesOf(result).map(({ path }) => path)).toEqual(attachments);
  });

  it.each(["7z", "rar", "cab", "tar", "tgz", "tbz2"])(
    "the same nine files come out of zip and %s",
    async (extension) => {
      const hashes = (entries) => entries.flatMap(({ hashes }) => hashes?.sha256 ?? []).sort();
      const entries = entriesOf(await sample(`archives/test-documents.${extension}`));
      expect([entries.length, totalSize(entries)]).toEqual([extension.startsWith("t") ? 10 : 9, 115_328]);
      expect(hashes(entries)).toEqual(hashes(entriesOf(await sample("archives/test-documents.zip"))));
    },
  );

  it.each([
    [
      "testZipEncrypted.zip",
      [
        { path: "unencrypted.txt", size: 13, type: "text" },
        { path: "encrypted.txt", encrypted: true, type: null },
      ],
    ],
    ["test7Z_protected_passTika.7z", [{ path: "text.txt", size: 124, encrypted: true }]],
    ["zip_winzip_aes256.zip", [{ path: "README", size: 6818, encrypted: true, type: null }]],
    ["zip_filename_utf8_ru.zip", [{ path: "ПРИВЕТ" }, { path: "привет" }]],
    ["zip_filename_cp866.zip", [{ path: "ПРИВЕТ" }, { path: "привет" }]],
    ["zip_filename_cp932.zip", [{ path: "表だよ/一覧表.txt" }, { path: "表だよ/漢字.txt" }]],
    ["zip_zip64a.zip", [{ path: "-", size: 6 }]],
    ["rar5_multiple_files_solid.rar", [1, 2, 3, 4].map((n) => ({ path: `test${n}.bin`, size: 4096, type: "data" }))],
  ])("%s lists its entries", async (name, entries) => {
    expect(entriesOf(await sample(`archives/${name}`))).toMatchObject(entries);
  });

  it("a rar's names outside ASCII are marked unreadable", async () => {
    const result = await sample("archives/rar_unicode.rar");
    const entries = entriesOf(result);
    expect(entries.map(({ kind }) => kind).sort()).toEqual(["file", "file", "file", "folder", "folder", "link"]);
    expect(result.warnings).toMatchObject([{ message: expect.stringContaining("names are partly unreadable") }]);
    expect(entries[5]).toMatchObject({ path: expect.stringContaining("name unreadable"), size: 16, type: "text" });
  });

  it.each([
    "archives/rar5_encrypted_filenames.rar",
    "archives/7zip_encryption_header.7z",
    "office/testWORD_protected_passtika.docx",
    "pdf/libreoffice-writer-password.pdf",
  ])("%s is encrypted, and not taken for empty", async (path) => {
    const result = await sample(path, "wrong");
    expect([result.files[0].encrypted, codesOf(result)]).toEqual([true, ["encrypted"]]);
  });

  it.each([
    ...["zip", "7z", "rar", "cab", "tgz", "tbz2"].map((extension) => `archives/test-documents.${extension}`),
    ...["pdf/multicolumn.pdf", "office/SampleDoc.doc", "office/SampleSS.xlsx", "mail/quick.msg"],
  ])("%s is rejected without its last twentieth", async (path) => {
    const bytes = bytesOf(path);
    expect(await parse("cut", bytes.subarray(0, bytes.length * 0.95))).toMatchObject({ rule: "corrupt" });
  });

  it("a RAR 5 file that is cut inside a header is not taken for complete", async () => {
    const bytes = bytesOf("archives/rar5_multiple_files_solid.rar");
    expect((await ready("a.rar", bytes)).files[0].not_inspected).toBeNull();
    expect((await ready("a.rar", bytes.subarray(0, 643))).files[0].not_inspected).toContain("cut short");
  });

  it("passwords open zips and PDFs", async () => {
    expect(textOf(await sample("pdf/libreoffice-writer-password.pdf", "openpassword"))).toContain("Lorem ipsum");
    const aes = entriesOf(await sample("archives/zip_winzip_aes256.zip", "password"));
    expect(aes).toMatchObject([{ path: "README", size: 6818, type: "text" }]);
    const old = entriesOf(await sample("archives/zip_traditional_encryption_data.zip", "12345678"));
    expect([totalSize(old), ...old.map(({ path, type }) => `${path} ${type}`)]).toEqual([
      990,
      "bar.txt text",
      "foo.txt text",
    ]);
  });

  it.each([
    ...["testPNG.png", "testJPEG.jpg", "testGIF.gif", "testBMP.bmp", "testTIFF.tif"].map((name) => [name, 100, 75]),
    ["testJPEG_EXIF.jpg", 100, 68],
    ["testWEBP.webp", 150, 150],
  ])("%s gives its dimensions only", async (name, width, height) => {
    expect(await sample(`images/${name}`)).toMatchObject({
      files: [{ image: { width, height } }],
      chunks: [],
      warnings: [],
    });
  });

  it("captures give their packets", async () => {
    expect((await sample("misc/test_dns.pcap")).files[0].facts).toMatchObject({ packets: 10, link_type: "Ethernet" });
    expect((await sample("misc/test001.pcapng")).files[0].facts.packets).toBe(4);
  });
});

describeWith({ shared: "data/files", programs: ["xz", "zstd"] }, "public samples, compressed anew", () => {
  it.each(["xz", "zstd"])("a tar under %s has its files", async (program) => {
    const result = await ready("a", execFileSync(program, ["-c"], { input: bytesOf("archives/test-documents.tar") }));
    expect([result.files[0].type, entriesOf(result).length, totalSize(entriesOf(result))]).toEqual([
      `tar.${program}`,
      10,
      115_328,
    ]);
  });
});

describeWith({ lacking: LACKING_PACKAGES }, "real packages", () => {
  const unpacked = (path) => ready(basename(path), readFileSync(packagePath(path)), { limits: { text_chars: 10_000 } });

  it("an apk gives its manifest's facts", async () => {
    const { files } = await unpacked("debian/usr/share/android-framework-res/framework-res.apk");
    expect(files[0]).toMatchObject({ type: "apk", facts: { package: "android", permissions_declared: 533 } });
  });

  it("a wheel and a deb list their entries", async () => {
    expect(entriesOf(await unpacked("debian/usr/share/python-wheels/pip-23.0.1-py3-none-any.whl"))).toHaveLength(500);
    const deb = await unpacked(readdirSync(packagePath("")).find((name) => name.startsWith("libz-mingw")));
    expect(entriesOf(deb).map(({ type }) => type)).toEqual(["text", "tar.xz", "tar.xz"]);
    expect(deb.files.filter(({ binary }) => binary?.format === "PE")).toHaveLength(2);
  });
});
