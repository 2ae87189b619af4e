import type { Subject } from "../subject.ts";
import { unpackOrThrow } from "../unpack.ts";
import { decompress, type Method } from "./decompress.ts";
import { isTar, TAR_HEADER_BYTES } from "./tar-header.ts";

/** gz, bz2, xz and zstd: an archive of one file. Around a tar file, the two together are one archive. */
export async function read(bytes: Buffer, file: Subject): Promise<void> {
  if (!file.enterArchive()) return;
  const method = file.record.type as Method;
  const stream = file.report.budget.metered(decompress(method, bytes));
  const start = await take(stream, TAR_HEADER_BYTES);
  const content = (async function* (): AsyncGenerator<Uint8Array> {
    yield start;
    yield* stream;
  })();
  if (isTar(start)) {
    file.record.type = `tar.${method}`;
    const { readEntries } = await import("./tar.ts");
    await readEntries(content, file);
  } else {
    const name = file.record.path.split("/").at(-1) ?? "";
    await unpackOrThrow(file.addEntry({ path: name.replace(/\.(t?gz|t?bz2|t?xz|zstd?)$/i, "") }), content);
  }
}

/** At least `count` bytes, if there are so many. The stream stays open. */
async function take(stream: AsyncIterator<Uint8Array>, count: number): Promise<Buffer> {
  let start = Buffer.alloc(0);
  while (start.length < count) {
    const { done, value } = await stream.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  return start;
}
