/** The smallest documents and messages that show each feature. Their macros and scripts only say hello. */
import { deflateSync } from "node:zlib";
import CFB from "cfb";
import { type Bytes, pack, u8, u16, u32, zip } from "./archives.ts";

/** One page of text. `catalog` adds to the root dictionary, and `objects` follow from number 6. */
export function pdf(text: string, { catalog = "", page = "", objects = [] as Bytes[] } = {}): Buffer {
  const all = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>${page}>>`,
    pdfStream("", `BT /F1 12 Tf 50 700 Td (${text}) Tj ET`, false),
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ...objects,
  ];
  const body = all.flatMap((object, index) => [`${index + 1} 0 obj\n`, object, "\nendobj\n"]);
  return pack(["%PDF-1.5\n", ...body, "trailer\n<</Root 1 0 R>>\n%%EOF\n"]);
}

export function pdfStream(dictionary: string, content: string, compressed = true): Buffer {
  const data = compressed ? deflateSync(content) : Buffer.from(content);
  const filter = compressed ? "/Filter/FlateDecode" : "";
  return pack([`<<${dictionary}${filter}/Length ${data.length}>>\nstream\n`, data, "\nendstream"]);
}

export function paragraph(text: string): string {
  return `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
}

export function docx(body: string, parts: Record<string, Bytes> = {}): Buffer {
  const document = `<w:document><w:body>${body}</w:body></w:document>`;
  return zip({ "[Content_Types].xml": "<Types/>", "word/document.xml": document, ...parts });
}

export function relationship(type: string, target: string, mode = "External"): string {
  const attributes = `Id="r1" Type="http://schemas.example/${type}" Target="${target}" TargetMode="${mode}"`;
  return `<Relationships><Relationship ${attributes}/></Relationships>`;
}

/** One hidden sheet named Totals, with "shared cell" as string 0 and a format with thousands as style 1. */
export function xlsx(cells: string, parts: Record<string, Bytes> = {}): Buffer {
  return zip({
    "[Content_Types].xml": "<Types/>",
    "xl/workbook.xml": '<workbook><sheets><sheet name="Totals" r:id="r1" state="veryHidden"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": relationship("worksheet", "worksheets/sheet1.xml", "Internal"),
    "xl/sharedStrings.xml": "<sst><si><r><t>shared </t></r><r><t>cell</t></r></si></sst>",
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="4"/></cellXfs></styleSheet>',
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData><row>${cells}</row></sheetData></worksheet>`,
    ...parts,
  });
}

export function odt(body: string, parts: Record<string, Bytes> = {}): Buffer {
  const content = `<office:document-content>${body}</office:document-content>`;
  return zip({ mimetype: "application/vnd.oasis.opendocument.text", "content.xml": content, ...parts });
}

export function compoundFile(streams: Record<string, Bytes>, base?: Buffer): Buffer {
  const container = base ? CFB.read(base, { type: "buffer" }) : CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(container, `/${path}`, Buffer.from(content));
  return Buffer.from(CFB.write(container, { type: "buffer" }));
}

/** A VBA module's stream, "compressed" as literals alone. */
export function vbaModule(source: string): Buffer {
  const groups = `Attribute VB_Name = "Module1"\r\n${source}`.replace(/.{1,8}/gs, "\0$&");
  return pack(["cached code", u8(1), u16(0xb000 + groups.length - 1), groups]);
}

export const HELLO_MACRO = 'Sub AutoOpen()\r\n  MsgBox "hello"\r\nEnd Sub\r\n';

/** A file as the Packager wraps it when it is dropped into a document. */
export function packagedFile(name: string, content: string): Buffer {
  const path = `C:\\${name}\0`;
  return pack([u16(2), `${name}\0`, path, u32(0x30000), u32(path.length), path, u32(content.length), content]);
}

export function pptRecord(type: number, body: Buffer, options = 0): Buffer {
  return pack([u16(options), u16(type), u32(body.length), body]);
}

interface MailPart {
  type: string;
  content: Bytes;
  name?: string;
}

export function eml(headers: Record<string, string>, parts: MailPart[] = []): Buffer {
  const fields = { From: "Ana <ana@corp.example>", To: "ben@corp.example", Subject: "Notes", ...headers };
  const boundary = `part-${parts.reduce((size, { content }) => size + content.length, 0)}`;
  const lines = [
    ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`),
    `Content-Type: multipart/mixed; boundary="${boundary}"`,
    "",
    ...parts.flatMap(({ type, content, name }) => [
      `--${boundary}`,
      `Content-Type: ${type}`,
      ...(name ? [`Content-Disposition: attachment; filename="${name}"`] : []),
      ...(type === "message/rfc822"
        ? ["", content.toString()]
        : ["Content-Transfer-Encoding: base64", "", Buffer.from(content).toString("base64")]),
    ]),
    `--${boundary}--`,
  ];
  return Buffer.from(lines.join("\r\n"));
}
