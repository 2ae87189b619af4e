import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline as pipe } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { extract, pack } from "tar-stream";
import type { Message } from "../../core/message.ts";
import { explanationOf, type Failure, invalidInput } from "../../core/problem.ts";
import { flush } from "../flush.ts";
import { messages } from "./messages.ts";

export interface Entry {
  name: string;
  bytes: Buffer;
  /** Kept to the second. */
  mtime?: Date;
}

/** `fill` adds the entries. The file appears only once it is whole, and only its owner can read it. */
export async function writeArchive(
  path: string,
  signal: AbortSignal,
  fill: (add: (entry: Entry) => Promise<void>) => Promise<void>,
): Promise<void> {
  const draft = `${path}.${randomUUID()}.part`;
  const tar = pack();
  const add = ({ name, bytes, mtime }: Entry): Promise<void> =>
    new Promise((resolve, reject) => {
      tar
        .entry({ name, mtime, mode: 0o600 }, bytes, (error) => (error ? reject(error) : resolve()))
        .on("error", reject);
    });

  const filling = fill(add).then(
    () => tar.finalize(),
    (error: Error) => tar.destroy(error),
  );
  try {
    await pipeline(tar, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }), { signal });
    await rename(draft, path);
    await flush(dirname(path));
  } finally {
    await filling;
    await rm(draft, { force: true });
  }
}

/** Throws `invalid_input` for a file that is damaged. gzip's checksum comes last, so only the end proves it whole. */
export async function* readArchive(path: string, signal: AbortSignal): AsyncGenerator<Entry> {
  const tar = extract();
  // An error of any of the three comes out of the last.
  pipe(createReadStream(path), createGunzip(), tar, () => {});
  try {
    for await (const entry of tar) {
      signal.throwIfAborted();
      yield { name: entry.header.name, mtime: entry.header.mtime, bytes: await buffer(entry) };
    }
  } catch (error) {
    signal.throwIfAborted();
    throw notABackup(path, explanationOf(error));
  }
}

export function notABackup(path: string, cause: Message): Failure {
  return invalidInput(messages.damaged({ path, cause }));
}
