import { utils, write } from "@e965/xlsx";
import { describe, expect, it } from "vitest";
import { pack, u8, u16, u32 } from "../../../test/samples/archives.ts";
import {
  compoundFile,
  docx,
  HELLO_MACRO,
  odt,
  packagedFile,
  paragraph,
  pdf,
  pdfStream,
  pptRecord,
  relationship,
  vbaModule,
  xlsx,
} from "../../../test/samples/documents.ts";
import { everyFormat } from "../../../test/samples/every-format.ts";
import { pe } from "../../../test/samples/executables.ts";
import { codesOf, parse, ready, textOf } from "../../../test/samples/parse.ts";

describe("PDF", () => {
  const action = (body) => ({ catalog: `/OpenAction<<${body}>>` });
  const packed = (body) => ({ objects: [pdfStream("/Type/ObjStm/N 1/First 4", `9 0 <<${body}>>`)] });

  it.each([
    ["a script on opening", action("/S/JavaScript/JS(app.alert(1))"), ["pdf_javascript"]],
    ["a script under escaped names", action("/S/#4aava#53cript/J#53<6869>"), ["pdf_javascript"]],
    ["a script in an object stream", packed("/S/JavaScript/JS(hi)"), ["pdf_javascript"]],
    ["a launch action", action("/S /Launch/F(readme.txt)"), ["pdf_launch_action"]],
    ["a launch action under an escaped name", packed("/S/L#61unch"), ["pdf_launch_action"]],
    ["an empty list of scripts", { catalog: "/Names<</JavaScript<</Names[]>>>>" }, []],
    ["an object stream that cannot be read", { objects: [pdfStream("/Type/ObjStm", "?", false)] }, ["not_inspected"]],
  ])("with %s", async (_, additions, codes) => {
    expect(codesOf(await ready("a.pdf", pdf("On /Launch actions", additions)))).toEqual(codes);
  });

  it("gives its pages, links, scripts and embedded files", async () => {
    const result = await ready(
      "a.pdf",
      pdf("A page", {
        catalog: "/Names<</JavaScript<</Names[(s)<</S/JavaScript/JS 6 0 R>>]>>/EmbeddedFiles<</Names[(f)7 0 R]>>>>",
        page: "/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(https://example.org/)>>>>]",
        objects: [pdfStream("", "app.alert(1)"), "<</F(note.txt)/EF<</F 8 0 R>>>>", pdfStream("", "a note")],
      }),
    );
    expect(result.chunks.map(({ file, section, text }) => [result.files[file].locator, section, text])).toEqual([
      ["a.pdf", "page 1", "A page\n"],
      ["a.pdf", "links", "https://example.org/\n"],
      ["a.pdf", "JavaScript", "app.alert(1)\n"],
      ["a.pdf!note.txt", null, "a note"],
    ]);
  });

  it("is found behind leading junk, and rejected when there is only a header", async () => {
    expect(textOf(await ready("a.pdf", Buffer.concat([Buffer.from("junk\n"), pdf("A page")])))).toBe("A page\n");
    expect(await parse("a.pdf", "%PDF-1.7\nnothing more")).toMatchObject({ rule: "corrupt" });
  });
});

describe("Office Open XML", () => {
  it("joins runs, keeps a table's row on one line and a text box once", async () => {
    const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`;
    const body = `<w:p><w:r><w:t>pass</w:t></w:r><w:r><w:t>word &amp; co</w:t></w:r></w:p><w:tr>${cell("a")}${cell("b")}</w:tr>
      <mc:Choice>${paragraph("box")}</mc:Choice><mc:Fallback>${paragraph("box")}</mc:Fallback>`;
    expect(textOf(await ready("a.docx", docx(body)))).toBe("password & co\na\tb\nbox\n");
  });

  const rels = (type) => ({ "word/_rels/settings.xml.rels": relationship(type, "https://example.org/t") });
  const macros = compoundFile({ "VBA/dir": "", "VBA/Module1": vbaModule(HELLO_MACRO) });

  it.each([
    ["a macro project", docx("", { "word/vbaProject.bin": "" }), ["macros_detected"]],
    ["a macro project under another name", docx("", { "word/media/image1.dat": macros }), ["macros_detected"]],
    ["a macro sheet", xlsx("", { "xl/macrosheets/sheet1.xml": "<macrosheet/>" }), ["macros_detected"]],
    ["a remote template", docx("", rels("attachedTemplate")), ["external_content"]],
    ["a hyperlink", docx("", rels("hyperlink")), []],
    [
      "a DDE field in pieces",
      docx("<w:instrText>DDE</w:instrText><w:instrText>AUTO notes</w:instrText>"),
      ["external_content"],
    ],
    ["an embedded object", docx("", { "word/embeddings/a.txt": "a note" }), ["embedded_object"]],
    ["a program among its pictures", docx("", { "word/media/image1.png": pe() }), ["extension_mismatch"]],
  ])("with %s", async (_, bytes, codes) => {
    expect(codesOf(await ready("document", bytes))).toEqual(codes);
  });

  it("shows cells as the sheet does, with the formulas that reach outside", async () => {
    const cells = `<c t="s"><v>0</v></c><c s="1"><f>A1*2</f><v>1234.5</v></c><c><v>1234567890123456</v></c>
      <c t="str"><f>HYPERLINK("https://example.org")</f><v>go</v></c><c t="inlineStr"><is><t>inline</t></is></c>`;
    const result = await ready("a.xlsx", xlsx(cells));
    expect(result.files[0].facts.sheet_names).toBe("Totals (hidden)");
    expect(textOf(result, { section: "sheet Totals" })).toBe(
      'shared cell\t1,234.50\t1234567890123456\tgo [=HYPERLINK("https://example.org")]\tinline\n',
    );
  });

  it("does not expand entities", async () => {
    const body = `<!DOCTYPE d [<!ENTITY big "expanded">]>${paragraph("&big;")}`;
    expect(textOf(await ready("a.docx", docx(body)))).toBe("&big;\n");
  });
});

describe("compound files", () => {
  const workbook = write(utils.book_new(utils.aoa_to_sheet([["A cell"]])), { type: "buffer", bookType: "xls" });

  it("give the source of macros, and name those that run by themselves", async () => {
    const result = await ready(
      "a.xls",
      compoundFile({ "_VBA_PROJECT_CUR/VBA/Module1": vbaModule(HELLO_MACRO) }, workbook),
    );
    expect(textOf(result)).toBe('A cell\nSub AutoOpen()\n  MsgBox "hello"\nEnd Sub\n');
    expect(result.warnings).toMatchObject([
      { code: "macros_detected", message: expect.stringContaining("(AutoOpen)") },
    ]);
  });

  it("expand the copies in a macro's source", async () => {
    // With 16 bytes written a copy has 4 bits of distance; with 22, it has 5.
    const body = pack(["\0Attribut", "\0e:abcdef", u8(0b11), u16((5 << 12) | 3), u16((0 << 11) | 1)]);
    const module = pack([u8(1), u16(0xb000 + body.length - 1), body]);
    expect(textOf(await ready("a", compoundFile({ "VBA/dir": "", "VBA/M": module })))).toBe(
      "Attribute:abcdefabcdefffff\n",
    );
  });

  it("give a packaged file", async () => {
    const object = packagedFile("note.txt", "a note");
    const result = await ready(
      "a.xls",
      compoundFile({ "MBD00000001/\x01Ole10Native": pack([u32(object.length), object]) }, workbook),
    );
    expect([textOf(result, { locator: "a.xls!note.txt" }), codesOf(result)]).toEqual(["a note", ["embedded_object"]]);
  });

  it.each([
    [1, ["macros_detected"]],
    [0, []],
  ])("a ppt whose macro flag is %i", async (flag, codes) => {
    const stream = pptRecord(1023, pptRecord(1024, pack([u32(0), u32(flag), u32(2)])), 0x0f);
    expect(codesOf(await ready("a.ppt", compoundFile({ "PowerPoint Document": stream })))).toEqual(codes);
  });

  it("are rejected when a chain of sectors loops", async () => {
    const bytes = compoundFile({ stream: Buffer.alloc(8192) });
    bytes.writeUInt32LE(5, 512 + 4 * 8);
    expect(await parse("a", bytes)).toMatchObject({ rule: "corrupt", reason: expect.stringContaining("circle") });
  });
});

describe("encrypted documents", () => {
  it.each([
    ["a.docx", compoundFile({ EncryptedPackage: "x" })],
    ["a.doc", compoundFile({ WordDocument: pack([Buffer.alloc(10), u16(0x0100)]) })],
    ["a.ppt", compoundFile({ "PowerPoint Document": "x", EncryptedSummary: "x" })],
    ["a.odt", odt("x", { "META-INF/manifest.xml": "<manifest:encryption-data/>" })],
  ])("%s is said not to be inspected", async (name, bytes) => {
    const result = await ready(name, bytes);
    expect([result.files[0].encrypted, codesOf(result), result.chunks]).toEqual([true, ["encrypted"], []]);
  });
});

describe("OpenDocument", () => {
  it("gives text, links and macros", async () => {
    const body =
      '<text:h>Title</text:h><text:p>a<text:s/><text:a xlink:href="https://example.org/">link</text:a></text:p>';
    const result = await ready("a.odt", odt(body, { "Basic/Standard/Module1.xml": "<module>Sub Main</module>" }));
    expect([textOf(result), codesOf(result)]).toEqual(["Title\na link\nhttps://example.org/\n", ["macros_detected"]]);
    expect(textOf(result, { locator: "a.odt!Basic/Standard/Module1.xml" })).toContain("Sub Main");
  });
});

describe("RTF", () => {
  it.each([
    [String.raw`{\fonttbl{\f0 Arial;}}{\*\generator x}a\par b\tab\{c\}`, "a\nb\t{c}\n"],
    [String.raw`\'93caf\'e9\'94`, "“café”\n"],
    [String.raw`\ansicpg932 \'8a\'bf`, "漢\n"],
    [String.raw`{\fonttbl{\f1\fcharset204 A;}}\f1\'e4\'e0`, "да\n"],
    [String.raw`\uc2\u28450\'8a\'bf!\uc1\u-10179?\u-8942?`, "漢!🔒\n"],
    [String.raw`{\pict\bin3 }}}}after`, "after\n"],
  ])("%s", async (body, text) => {
    expect(textOf(await ready("a.rtf", `{\\rtf1${body}}`))).toBe(text);
  });

  it("gives an embedded file, and warns of a remote template", async () => {
    expect(textOf(await ready("a.rtf", everyFormat()["a.rtf"]), { locator: "a.rtf!note.txt" })).toBe("a note");
    expect(codesOf(await ready("a.rtf", String.raw`{\rtf1{\*\template https://example.org/t}}`))).toEqual([
      "external_content",
    ]);
  });

  it("is rejected when cut short", async () => {
    expect(await parse("a.rtf", String.raw`{\rtf1 half a sent`)).toMatchObject({ rule: "corrupt" });
  });
});
