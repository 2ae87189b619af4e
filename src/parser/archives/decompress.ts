/** Decompressors that hand over their output piece by piece, so that a bomb is stopped long before it is whole. */

import { createGunzip, createInflate, createInflateRaw, inflateRawSync } from "node:zlib";
import type { Content } from "../content.ts";
import { Corrupt } from "../errors.ts";
import { messages } from "./messages.ts";

const PIECE_BYTES = 256 * 1024;
const MIN_PIECE_BYTES = 1024;

/** A stream costs more than inflating this little, which cannot come to more than 4 MiB. */
const AT_ONCE_BYTES = 4000;

/** Four bytes of zstd can stand for 128 KiB, and fzstd decodes at once all that it is given. */
const ZSTD_INPUT_BYTES = 1024;

const XZ_MAGIC = Buffer.from("fd377a585a00", "hex");

export type Method = keyof typeof DECOMPRESSORS;

const DECOMPRESSORS = {
  gz: (bytes: Buffer): Content => createGunzip(zlibOptions(bytes)).end(bytes),
  zlib: (bytes: Buffer): Content => createInflate(zlibOptions(bytes)).end(bytes),
  deflate: (bytes: Buffer): Content =>
    bytes.length <= AT_ONCE_BYTES
      ? [inflateRawSync(bytes, zlibOptions(bytes))]
      : createInflateRaw(zlibOptions(bytes)).end(bytes),
  bz2: bunzip,
  xz: unxz,
  zstd: unzstd,
};

export async function* decompress(method: Method, bytes: Buffer): AsyncGenerator<Uint8Array> {
  yield* DECOMPRESSORS[method](bytes);
}

/** Each of an archive's thousands of small entries would otherwise get a buffer of the full size. */
function zlibOptions(bytes: Buffer): { chunkSize: number } {
  return { chunkSize: Math.min(PIECE_BYTES, MIN_PIECE_BYTES + 8 * bytes.length) };
}

/** Drives the library's block decoder directly: its stream decodes all its input before it lets anything be counted. */
async function* bunzip(bytes: Buffer): AsyncGenerator<Uint8Array> {
  const { default: bzip2 } = await import("unbzip2-stream/lib/bzip2.js");
  const { default: bitIterator } = await import("unbzip2-stream/lib/bit_iterator.js");
  const input = [bytes];
  const bits = bitIterator(() => {
    const next = input.pop();
    if (!next) throw new Corrupt(messages.cut_short());
    return next;
  });
  const full: Buffer[] = [];
  let piece = Buffer.allocUnsafe(PIECE_BYTES);
  let length = 0;
  const write = (byte: number): void => {
    piece[length++] = byte;
    if (length < PIECE_BYTES) return;
    full.push(piece);
    piece = Buffer.allocUnsafe(PIECE_BYTES);
    length = 0;
  };
  // Parallel compressors write many streams, one after another.
  do {
    const work = new Int32Array(100_000 * bzip2.header(bits));
    for (let checksum: number | null = 0; checksum !== null; ) {
      checksum = bzip2.decompress(bits, write, work, work.length, checksum);
      yield* full.splice(0);
    }
  } while (bytes.toString("latin1", bits.bytesRead, bits.bytesRead + 3) === "BZh");
  yield piece.subarray(0, length);
}

async function* unxz(bytes: Buffer): AsyncGenerator<Uint8Array> {
  const { XzReadableStream } = (await import("xz-decompress")).default;
  for (const stream of xzStreams(bytes)) {
    // The library has one decoder behind a lock, which an xz file inside another would wait on for ever.
    const unlocked = { acquire(): void {}, release(): void {} };
    Object.assign(XzReadableStream, { _moduleInstance: null, _moduleInstancePromise: null, _contextMutex: unlocked });
    yield* new XzReadableStream(ReadableStream.from([stream]));
  }
}

/** The library stops without a word after the first stream, and `xz` itself reads them all. */
function* xzStreams(bytes: Buffer): Generator<Buffer> {
  let start = 0;
  for (let at = bytes.indexOf(XZ_MAGIC, 1); at > 0; at = bytes.indexOf(XZ_MAGIC, at + 1)) {
    const lastBeforePadding = bytes.subarray(0, at).findLastIndex((byte) => byte !== 0);
    if (at % 4 !== 0 || bytes.toString("latin1", lastBeforePadding - 1, lastBeforePadding + 1) !== "YZ") continue;
    yield bytes.subarray(start, at);
    start = at;
  }
  yield bytes.subarray(start);
}

async function* unzstd(bytes: Buffer): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const pieces: Uint8Array[] = [];
  const decoder = new Decompress((piece) => pieces.push(piece));
  for (let at = 0; at < bytes.length; at += ZSTD_INPUT_BYTES) {
    decoder.push(bytes.subarray(at, at + ZSTD_INPUT_BYTES), at + ZSTD_INPUT_BYTES >= bytes.length);
    yield* pieces.splice(0);
  }
}
