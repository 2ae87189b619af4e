import { readSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { MIB } from "../../core/limits.ts";
import { explanationOf, unavailable } from "../../core/problem.ts";
import type { IncomingRecord } from "./incoming.ts";
import { messages } from "./messages.ts";

/** Ubuntu's kernel records, the largest, are a few megabytes. */
const MAX_RECORD_BYTES = 64 * MIB;
const STORED = 0;
const ENTRIES_IN_A_TURN = 100;

interface ArchivedRecord extends IncomingRecord {
  /** How much of the archive has been gone through, from 0 to 1. */
  progress: number;
}

/** The records of an `all.zip`. Each is unpacked only if it is read, which must happen before the next is taken. */
export async function* archivedRecords(path: string): AsyncGenerator<ArchivedRecord> {
  const file = await open(path);
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new DirectReader(file.fd), (await file.stat()).size, {
      autoClose: false,
    });
    for await (const entry of zip.eachEntry()) {
      // The reads never wait, so this is when a signal to stop can arrive.
      if (zip.entriesRead % ENTRIES_IN_A_TURN === 0) await nextTurn();
      const name = basename(entry.fileName);
      // Archives made on macOS carry a "._" twin of each file.
      if (!name.endsWith(".json") || name.startsWith("._")) continue;
      yield {
        id: basename(name, ".json"),
        crc: entry.crc32,
        progress: zip.entriesRead / zip.entryCount,
        async read() {
          const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
          return unpack(file.fd, fileDataStart, entry);
        },
      };
    }
  } catch (error) {
    throw unavailable(messages.archive_broken({ file: basename(path), cause: explanationOf(error) }), { cause: error });
  } finally {
    await file.close();
  }
}

/** An entry takes three reads of a few bytes, and handing each to the thread pool costs more than the read. */
class DirectReader extends yauzl.RandomAccessReader {
  readonly #descriptor: number;

  constructor(descriptor: number) {
    super();
    this.#descriptor = descriptor;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    try {
      process.nextTick(done, null, readSync(this.#descriptor, buffer, offset, length, position));
    } catch (error) {
      process.nextTick(done, error);
    }
  }
}

/** In one step: for files this small, a stream for each costs several times the unpacking. */
function unpack(descriptor: number, start: number, entry: yauzl.Entry): Buffer {
  if (Math.max(entry.compressedSize, entry.uncompressedSize) > MAX_RECORD_BYTES)
    throw unavailable(messages.record_too_large());
  const packed = Buffer.alloc(entry.compressedSize);
  readSync(descriptor, packed, { position: start });
  const isStored = entry.compressionMethod === STORED;
  const bytes = isStored ? packed : inflateRawSync(packed, { maxOutputLength: MAX_RECORD_BYTES });
  if (crc32(bytes) !== entry.crc32) throw unavailable(messages.record_checksum_wrong());
  return bytes;
}
