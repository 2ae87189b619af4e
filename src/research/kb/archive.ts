import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { extract, pack } from "tar-stream";
import { MIB } from "../../core/limits.ts";
import { invalidInput } from "../../core/problem.ts";
import type { SourceFiles } from "./document.ts";
import { messages } from "./messages.ts";

/** The part of a repository that is kept. */
export interface Checkout {
  files: SourceFiles;
  commit: string | undefined;
}

/** Several times the largest source, ATT&CK. */
const MAX_KEPT_BYTES = 256 * MIB;

/** Streams a GitHub source archive, keeping the wanted files in memory. Nothing is unpacked to disk. */
export async function readArchive(
  file: string,
  wanted: (path: string) => boolean,
  signal: AbortSignal,
): Promise<Checkout> {
  const files = new Map<string, Uint8Array>();
  const entries = extract();
  let opening = "";

  async function* keepOpening(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      opening ||= chunk.toString("latin1", 0, 1024);
      yield chunk;
    }
  }
  async function keepFiles(): Promise<void> {
    let keptBytes = 0;
    for await (const entry of entries) {
      const path = entry.header.name.replace(/^(\.\/)?[^/]+\//, "");
      if (entry.header.type === "file" && wanted(path)) {
        keptBytes += entry.header.size ?? 0;
        if (keptBytes > MAX_KEPT_BYTES) throw invalidInput(messages.archive_too_large({ limit_bytes: MAX_KEPT_BYTES }));
        files.set(path, await buffer(entry));
      } else entry.resume();
    }
  }
  await Promise.all([keepFiles(), pipeline(createReadStream(file), createGunzip(), keepOpening, entries, { signal })]);
  // git writes the commit into a pax header at the very start, which the parser does not hand out.
  return { files, commit: /\d+ comment=([\da-f]{40})\n/.exec(opening)?.[1] };
}

/** Writes what `readArchive` reads. */
export async function writeArchive(file: string, topFolder: string, { files, commit }: Checkout): Promise<void> {
  const archive = pack();
  for (const [path, bytes] of files) {
    const header = { name: `${topFolder}/${path}`, pax: commit ? { comment: commit } : undefined };
    archive.entry(header, Buffer.from(bytes));
  }
  archive.finalize();
  await mkdir(dirname(file), { recursive: true });
  await pipeline(archive, createGzip(), createWriteStream(`${file}.part`));
  await rename(`${file}.part`, file);
}
