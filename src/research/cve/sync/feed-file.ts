import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { MIB } from "../../../core/limits.ts";

/** A feed file's content. Browsers and proxies unpack gzip unasked, so the first bytes decide and not the name. */
export async function readFeedFile(
  path: string,
  onProgress?: (done: number, total: number) => void,
): Promise<AsyncIterable<Buffer>> {
  const handle = await open(path);
  const [{ size }, { buffer: magic }] = await Promise.all([handle.stat(), handle.read(Buffer.alloc(2), 0, 2, 0)]);
  await handle.close();
  const isGzip = magic[0] === 0x1f && magic[1] === 0x8b;
  const file = createReadStream(path, { highWaterMark: MIB / 4 });
  // An error reaches the reader through the last stream, so the callback has nothing to do.
  const content: Readable = isGzip ? pipeline(file, createGunzip({ chunkSize: MIB / 4 }), () => {}) : file;
  return (async function* () {
    for await (const chunk of content) {
      onProgress?.(file.bytesRead, size);
      yield chunk;
    }
  })();
}
