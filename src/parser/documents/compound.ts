/** Compound files ([MS-CFB]): the container of doc, xls, ppt and msg, of encrypted Office files and of VBA projects. */

import CFB from "cfb";
import { Corrupt, viaLibrary } from "../errors.ts";
import type { Subject } from "../subject.ts";
import { addStrings } from "../text/strings.ts";
import { unpackEmbedded } from "../unpack.ts";
import { checkChains } from "./compound-chains.ts";
import { messages } from "./messages.ts";
import { unwrapPackagedFile } from "./ole-package.ts";
import { readMacros } from "./vba.ts";
import { reportFields } from "./word-fields.ts";

/** By path, without the root: "Macros/VBA/dir". */
type Streams = Map<string, Buffer>;

const STREAM = 2;
const ENCRYPTED_PPT_TOKEN = Buffer.from("dfc4d1f3", "hex");
const EMBEDDED_DOCUMENT = /^(ObjectPool|MBD\w{8})\/(.*\/)?(WordDocument|Workbook|PowerPoint Document|Equation Native)$/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these characters open and close a field.
const FIELDS = /(?<=\x13) {0,8}[A-Za-z]{3}[^\0-\x08\x13-\x15]{1,2000}/g;

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const streams = await viaLibrary(() => readStreams(bytes));
  await readDocument(bytes, streams, file);
  readMacros(streams, file);
  await readEmbeddedObjects(streams, file);
}

/** The names of the streams at the top tell what kind of file it is. */
async function readDocument(bytes: Buffer, streams: Streams, file: Subject): Promise<void> {
  const has = (name: RegExp): boolean => [...streams.keys()].some((path) => name.test(path));
  const word = streams.get("WordDocument");
  const slides = streams.get("PowerPoint Document");
  if (word) {
    file.record.type = "doc";
    await readWord(bytes, word, file);
  } else if (has(/^(Work)?book$/i)) {
    file.record.type = "xls";
    if (!(await import("./xls.ts")).readSheets(bytes, file)) skipEncryptedOffice(file);
  } else if (slides) {
    file.record.type = "ppt";
    const isEncrypted = has(/^EncryptedSummary$/) || streams.get("Current User")?.includes(ENCRYPTED_PPT_TOKEN);
    if (isEncrypted) skipEncryptedOffice(file);
    else await (await import("./ppt.ts")).readSlides(slides, file);
  } else if (has(/^__substg1\.0_/)) {
    file.record.type = "msg";
    await (await import("../mail/msg.ts")).read(bytes, file);
  } else if (has(/^EncryptedPackage$/)) {
    file.record.type = "encrypted-office";
    skipEncryptedOffice(file);
  } else if (has(/^VBA\/dir$/i)) {
    file.record.type = "vba-project";
  } else {
    addStrings(bytes, file);
    file.skipPart(messages.unknown_compound_file());
  }
}

function readStreams(bytes: Buffer): Streams {
  checkChains(bytes);
  const { FileIndex, FullPaths } = CFB.read(bytes, { type: "buffer" });
  const streams: Streams = new Map();
  for (const [index, { type, content, size }] of FileIndex.entries()) {
    if (type !== STREAM) continue;
    const stream = Buffer.isBuffer(content) ? content : Buffer.from(content ?? []);
    if (stream.length < size) throw new Corrupt(messages.stream_too_short());
    streams.set((FullPaths[index] ?? "").replace(/^[^/]*\//, ""), stream);
  }
  return streams;
}

function skipEncryptedOffice(file: Subject): void {
  file.skipEncrypted(messages.office_encrypted());
}

async function readWord(bytes: Buffer, main: Buffer, file: Subject): Promise<void> {
  const [FLAGS_AT, ENCRYPTED] = [10, 0x0100];
  if (main.readUInt16LE(FLAGS_AT) & ENCRYPTED) return skipEncryptedOffice(file);
  const { default: WordExtractor } = await import("word-extractor");
  const document = await viaLibrary(() => new WordExtractor().extract(bytes));
  const options = { filterUnicode: false, includeFooters: false };
  file.addText(document.getBody(options));
  file.addText(document.getHeaders(options), "header");
  file.addText(document.getFooters(options), "footer");
  file.addText(document.getFootnotes(options), "footnotes");
  file.addText(document.getEndnotes(options), "endnotes");
  file.addText(document.getAnnotations(options), "comment");
  file.addText(document.getTextboxes(options), "text boxes");
  // The library drops the instructions of fields, and with them where each link leads.
  const fields = [main.toString("latin1"), main.toString("utf16le")].flatMap((text) => text.match(FIELDS) ?? []);
  reportFields(fields, file);
}

async function readEmbeddedObjects(streams: Streams, file: Subject): Promise<void> {
  for (const [path, stream] of streams) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name === "\x01Ole10Native") {
      const { fileName, content } = unwrapPackagedFile(stream.subarray(4));
      file.warn("embedded_object", messages.embedded_file({ name: fileName }));
      await unpackEmbedded(file, fileName, content);
    } else if (name === "Package" || name === "CONTENTS") {
      file.warn("embedded_object", messages.embedded_objects());
      await unpackEmbedded(file, path, stream);
    } else if (EMBEDDED_DOCUMENT.test(path)) {
      file.warn("embedded_object", messages.embedded_objects());
      file.skipPart(messages.object_not_opened({ name }));
    }
  }
}
