/** A zip's entries, each with a way to read it. zip.js reads the index and decrypts. */

import { isAscii, isUtf8 } from "node:buffer";
import { crc32 } from "node:zlib";
import {
  ERR_INVALID_PASSWORD,
  type FileEntry,
  Uint8ArrayReader,
  type Entry as ZipJsEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { type Content, joined } from "../content.ts";
import { Corrupt, viaLibrary } from "../errors.ts";
import type { Entry, Subject } from "../subject.ts";
import { decompress, type Method } from "./decompress.ts";
import { messages } from "./messages.ts";

const STORED = 0;
const METHODS: Record<number, Method> = { 8: "deflate", 12: "bz2", 93: "zstd", 95: "xz" };
const LOCAL_HEADER = { signature: 0x04034b50, nameLengthAt: 26, extraLengthAt: 28, bytes: 30 };

export interface ZipEntry extends Entry {
  /** The entry's bytes, counted against the upload's limits. */
  content(): Content;
  /** Whether the password, if there is one, opens the entry. */
  opens(): Promise<boolean>;
}

export async function readIndex(bytes: Buffer, file: Subject): Promise<ZipEntry[]> {
  const { budget, password } = file.report;
  // Tolerant, because a name that climbs out is something to report and no reason to stop.
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const reader = new ZipReader(new Uint8ArrayReader(view), { useWebWorkers: false, strictness: "tolerant", password });
  const entries: ZipJsEntry[] = [];
  await viaLibrary(async () => {
    for await (const entry of reader.getEntriesGenerator()) budget.expectEntries(entries.push(entry));
  });
  const nameOf = await nameDecoder(entries);
  return entries.map((entry) => ({
    path: nameOf(entry),
    size: entry.uncompressedSize,
    kind: entry.directory && entry.compressedSize <= 2 ? "folder" : entry.symlink ? "link" : "file",
    encrypted: entry.encrypted,
    content: () => budget.metered(contentOf(bytes, entry as FileEntry)),
    opens: async () => !entry.encrypted || (password !== undefined && (await acceptsPassword(entry as FileEntry))),
  }));
}

async function nameDecoder(entries: ZipJsEntry[]): Promise<(entry: ZipJsEntry) => string> {
  const isPlain = (entry: ZipJsEntry): boolean => isAscii(entry.rawFilename) || !!entry.extraFieldUnicodePath?.valid;
  const others = entries.filter((entry) => !isPlain(entry)).map(({ rawFilename }) => rawFilename);
  const decode = others.every(isUtf8)
    ? (name: Uint8Array): string => Buffer.from(name).toString()
    : (await import("../text/code-pages.ts")).guessNameDecoder(others);
  return (entry) => (isPlain(entry) ? entry.filename : decode(entry.rawFilename));
}

/** Decompresses apart from zip.js, which stops at the declared size: a bomb that lies about it must meet the limits. */
async function* contentOf(zip: Buffer, entry: FileEntry): AsyncGenerator<Uint8Array> {
  const method = METHODS[entry.compressionMethod];
  if (!method && entry.compressionMethod !== STORED) {
    yield* throughLibrary(entry, false);
    return;
  }
  const packed = entry.encrypted ? await joined(throughLibrary(entry, "compressed")) : packedBytes(zip, entry);
  let checksum = 0;
  for await (const piece of method && packed.length > 0 ? decompress(method, packed) : [packed]) {
    if (piece.length > 0) checksum = crc32(piece, checksum);
    yield piece;
  }
  // AES entries carry an authentication code in its place, which zip.js has checked.
  if (!entry.extraFieldAES && checksum !== entry.crc32) throw new Corrupt(messages.wrong_checksum());
}

function packedBytes(zip: Buffer, { offset, compressedSize }: FileEntry): Buffer {
  if (zip.readUInt32LE(offset) !== LOCAL_HEADER.signature) throw new Corrupt(messages.index_points_nowhere());
  const lengths =
    zip.readUInt16LE(offset + LOCAL_HEADER.nameLengthAt) + zip.readUInt16LE(offset + LOCAL_HEADER.extraLengthAt);
  const start = offset + LOCAL_HEADER.bytes + lengths;
  return zip.subarray(start, start + compressedSize);
}

async function* throughLibrary(entry: FileEntry, passThrough: false | "compressed"): AsyncGenerator<Uint8Array> {
  let fail: (error: unknown) => void = () => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller): void {
      fail = (error) => controller.error(error);
    },
  });
  const written = entry.getData(writable, { passThrough });
  written.catch(fail);
  yield* readable;
  await written;
}

async function acceptsPassword(entry: FileEntry): Promise<boolean> {
  // Any other failure shows again when the entry is read, and is reported then.
  const failure = await entry.getData(new WritableStream(), { checkPasswordOnly: true }).catch((error: Error) => error);
  return !(failure instanceof Error && failure.message === ERR_INVALID_PASSWORD);
}
