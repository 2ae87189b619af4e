import { defang } from "../indicators.ts";
import type { Subject } from "../subject.ts";
import { unpackEmbedded } from "../unpack.ts";
import { messages } from "./messages.ts";
import { unwrapPackagedFile } from "./ole-package.ts";
import { scanRtf } from "./rtf-scanner.ts";
import { reportFields } from "./word-fields.ts";

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const texts = scanRtf(bytes.toString("latin1"), file.report.limits.text_chars);
  // Not trimmed: a body that was stopped among blank lines must still show as cut.
  file.storeText(`${texts("body").join("")}\n`, "extracted");
  reportFields(texts("fldinst"), file);
  for (const template of texts("template").filter((path) => /^\s*(https?:|ftp:|\\\\)/i.test(path))) {
    file.addText(template, "links");
    file.warn("external_content", messages.outside_content({ kind: "template", address: defang(template.trim()) }));
  }
  for (const [index, hex] of texts("objdata").entries()) {
    const { kind, data } = unwrapObject(Buffer.from(hex.replace(/[^0-9a-f]/gi, ""), "hex"));
    const { fileName, content } = unwrapPackagedFile(data);
    file.warn("embedded_object", messages.embedded_object({ kind }));
    await unpackEmbedded(file, content === data ? `object-${index + 1}` : fileName, content);
  }
}

/** [MS-OLEDS] 2.2.5: a version and a format, three strings of which the first is the class, then the data. */
function unwrapObject(object: Buffer): { kind: string | null; data: Buffer } {
  const fields: Buffer[] = [];
  for (let at = 8; fields.length < 4 && at + 4 <= object.length; at += 4 + object.readUInt32LE(at)) {
    fields.push(object.subarray(at + 4, at + 4 + object.readUInt32LE(at)));
  }
  const [kind, , , data] = fields;
  if (!kind || !data) return { kind: null, data: object };
  return { kind: kind.toString("latin1", 0, 100).replace(/\0.*/s, ""), data };
}
