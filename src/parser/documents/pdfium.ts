/** The few calls of PDFium's C interface that the parser needs. This build has no JavaScript engine: no script can run. */

import { PDFiumModule } from "@hyzyla/pdfium";
import { Corrupt, Rejection } from "../errors.ts";
import { messages } from "./messages.ts";

const ERR_PASSWORD = 4;
const ERR_SECURITY = 5;
const ACTION = { uri: 3, launch: 4 };

/** Handles, pointers and lengths are all numbers. */
type Exports = (name: string, ...args: number[]) => number;

interface Heap {
  HEAPU8: Uint8Array;
  wasmExports: Record<string, (...args: number[]) => number>;
}

export interface Attachment {
  name: string;
  content: Buffer;
}

interface Page {
  text: string;
  links: string[];
  /** The programs that its links start. */
  launches: string[];
  attachments: Attachment[];
}

/** Instances whose last document closed cleanly. One that failed may be in any state, and is dropped. */
const idle: Heap[] = [];

export class PdfDocument {
  private readonly heap: Heap;
  private readonly data: number;
  private readonly handle: number;
  private readonly call: Exports = (name, ...args) => this.heap.wasmExports[name]?.(...args) ?? 0;

  /** Null when the document is encrypted and the password does not open it. */
  static async open(bytes: Buffer, password = ""): Promise<PdfDocument | null> {
    const document = new PdfDocument(idle.pop() ?? (await instantiate()), bytes, password);
    if (document.handle !== 0) return document;
    const error = document.call("FPDF_GetLastError");
    document.close();
    if (error !== ERR_PASSWORD && error !== ERR_SECURITY) throw new Corrupt(messages.pdf_unreadable());
    // The password may be meant for an archive around a document that needs none.
    return password === "" ? null : PdfDocument.open(bytes);
  }

  private constructor(heap: Heap, bytes: Buffer, password: string) {
    this.heap = heap;
    this.data = this.copyIn(bytes);
    this.handle = this.withString(password, (at) => this.call("FPDF_LoadMemDocument", this.data, bytes.length, at));
  }

  get pageCount(): number {
    return this.call("FPDF_GetPageCount", this.handle);
  }

  get isEncrypted(): boolean {
    return this.call("FPDF_GetSecurityHandlerRevision", this.handle) > 0;
  }

  info(key: string): string {
    return this.withString(key, (at) => this.wideText("FPDF_GetMetaText", this.handle, at));
  }

  /** Null when the page cannot be loaded. */
  page(index: number): Page | null {
    const page = this.call("FPDF_LoadPage", this.handle, index);
    if (page === 0) return null;
    const found: Page = { text: this.pageText(page), links: [], launches: [], attachments: [] };
    for (let position = 0; position < this.call("FPDFPage_GetAnnotCount", page); position++) {
      const annotation = this.call("FPDFPage_GetAnnot", page, position);
      this.readAnnotation(annotation, found);
      this.call("FPDFPage_CloseAnnot", annotation);
    }
    this.call("FPDF_ClosePage", page);
    return found;
  }

  /** The scripts that run when the document opens. */
  scripts(): string[] {
    return Array.from({ length: this.call("FPDFDoc_GetJavaScriptActionCount", this.handle) }, (_, index) => {
      const action = this.call("FPDFDoc_GetJavaScriptAction", this.handle, index);
      const script = this.wideText("FPDFJavaScriptAction_GetScript", action);
      this.call("FPDFDoc_CloseJavaScriptAction", action);
      return script;
    });
  }

  *attachments(): Generator<Attachment> {
    for (let index = 0; index < this.call("FPDFDoc_GetAttachmentCount", this.handle); index++) {
      yield this.attachment(this.call("FPDFDoc_GetAttachment", this.handle, index));
    }
  }

  close(): void {
    this.call("FPDF_CloseDocument", this.handle);
    this.call("free", this.data);
    idle.push(this.heap);
  }

  private pageText(page: number): string {
    const text = this.call("FPDFText_LoadPage", page);
    const count = Math.max(0, this.call("FPDFText_CountChars", text));
    const buffer = this.allocate(2 * (count + 1));
    const written = Math.max(0, this.call("FPDFText_GetText", text, 0, count, buffer) - 1);
    this.call("FPDFText_ClosePage", text);
    // U+FFFE stands for the hyphen of a word that was broken at the end of a line.
    return this.copyOut(buffer, 2 * written)
      .toString("utf16le")
      .replaceAll("\ufffe", "");
  }

  private readAnnotation(annotation: number, page: Page): void {
    const action = this.call("FPDFLink_GetAction", this.call("FPDFAnnot_GetLink", annotation));
    const type = this.call("FPDFAction_GetType", action);
    const narrow = (bytes: Buffer): string => bytes.subarray(0, -1).toString();
    if (type === ACTION.uri) page.links.push(narrow(this.output("FPDFAction_GetURIPath", this.handle, action)));
    if (type === ACTION.launch) page.launches.push(narrow(this.output("FPDFAction_GetFilePath", action)));
    const attachment = this.call("FPDFAnnot_GetFileAttachment", annotation);
    if (attachment !== 0) page.attachments.push(this.attachment(attachment));
    // A comment's text, and what was typed into a form's field.
    for (const key of ["Contents", "V"]) {
      const note = this.withString(key, (at) => this.wideText("FPDFAnnot_GetStringValue", annotation, at));
      if (note) page.text += `\n${note}`;
    }
  }

  private attachment(handle: number): Attachment {
    const sizeAt = this.copyIn(Buffer.alloc(4));
    this.call("FPDFAttachment_GetFile", handle, 0, 0, sizeAt);
    const size = Buffer.from(this.heap.HEAPU8.subarray(sizeAt, sizeAt + 4)).readUInt32LE();
    const buffer = this.allocate(size);
    this.call("FPDFAttachment_GetFile", handle, buffer, size, sizeAt);
    this.call("free", sizeAt);
    return { name: this.wideText("FPDFAttachment_GetName", handle), content: this.copyOut(buffer, size) };
  }

  private wideText(name: string, ...args: number[]): string {
    return this.output(name, ...args)
      .subarray(0, -2)
      .toString("utf16le");
  }

  /** PDFium's convention: a call without a buffer gives the size, and a second call fills it. */
  private output(name: string, ...args: number[]): Buffer {
    const size = this.call(name, ...args, 0, 0);
    const buffer = this.allocate(size);
    this.call(name, ...args, buffer, size);
    return this.copyOut(buffer, size);
  }

  private withString<T>(text: string, use: (pointer: number) => T): T {
    const pointer = this.copyIn(Buffer.from(`${text}\0`));
    const result = use(pointer);
    this.call("free", pointer);
    return result;
  }

  private copyIn(bytes: Buffer): number {
    const pointer = this.allocate(bytes.length);
    this.heap.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  /** Also frees the buffer. */
  private copyOut(pointer: number, size: number): Buffer {
    const copy = Buffer.from(this.heap.HEAPU8.subarray(pointer, pointer + size));
    this.call("free", pointer);
    return copy;
  }

  private allocate(size: number): number {
    const pointer = this.call("malloc", size + 1);
    if (pointer === 0) throw new Rejection("out_of_memory", messages.pdf_out_of_memory());
    return pointer;
  }
}

async function instantiate(): Promise<Heap> {
  const heap = (await PDFiumModule({})) as unknown as Heap;
  heap.wasmExports.FPDF_InitLibrary?.();
  return heap;
}
