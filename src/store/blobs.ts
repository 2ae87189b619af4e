import { createReadStream } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { notFound, systemCode } from "../core/problem.ts";

/** Large values of user data. A key is made by us, of letters, digits, dots, hyphens and underscores. */
export interface Blobs {
  /** All or nothing: a reader never sees part of a blob. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** Throws `not_found` for a key that is not there. */
  read(key: string): AsyncIterable<Uint8Array>;
  /** A key that is not there is no error. */
  delete(key: string): Promise<void>;
}

export function folderBlobs(folder: string): Blobs {
  function pathOf(key: string): string {
    if (!/^\w[\w.-]*$/.test(key)) throw new Error(`"${key}" is not a blob key.`);
    return join(folder, key);
  }
  const unfinished = (key: string): string => `${pathOf(key)}~`;

  return {
    async put(key, bytes) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(unfinished(key), bytes, { mode: 0o600, flush: true });
      await rename(unfinished(key), pathOf(key));
    },
    async *read(key) {
      try {
        yield* createReadStream(pathOf(key));
      } catch (error) {
        throw systemCode(error) === "ENOENT" ? notFound("Its stored content is gone.") : error;
      }
    },
    async delete(key) {
      await rm(unfinished(key), { force: true });
      await rm(pathOf(key), { force: true });
    },
  };
}
