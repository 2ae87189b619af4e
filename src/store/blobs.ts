import { createReadStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { notFound, systemCode } from "../core/problem.ts";
import { flush } from "./flush.ts";
import { messages } from "./messages.ts";

/** Large values of user data. A key is made by us, of letters, digits, dots, hyphens and underscores. */
export interface Blobs {
  /** Where they are, fit to show. */
  readonly place: string;
  /** All or nothing: a reader never sees part of a blob. Once it resolves, the blob outlasts a power cut. */
  put(key: string, bytes: Uint8Array): Promise<void>;
  /** As `put`, without holding the file in memory. */
  putFile(key: string, path: string): Promise<void>;
  /** Throws `not_found` for a key that is not there. */
  read(key: string): AsyncIterable<Uint8Array>;
  /** A key that is not there is no error. */
  delete(key: string): Promise<void>;
  keys(): AsyncIterable<string>;
  /** Throws `unavailable` if the store does not answer. */
  ping(): Promise<void>;
}

export const BLOB_KEY = /^\w[\w.-]*$/;

/** Holds an upload's bytes until they are parsed, where a process other than the receiving one may have to do that. */
export const uploadKey = (fileId: string): string => `${fileId}.upload`;

export function folderBlobs(folder: string): Blobs {
  function pathOf(key: string): string {
    if (!BLOB_KEY.test(key)) throw new Error(`"${key}" is not a blob key.`);
    return join(folder, key);
  }
  const unfinished = (key: string): string => `${pathOf(key)}~`;

  async function put(key: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    try {
      await writeFile(unfinished(key), bytes, { mode: 0o600, flush: true });
      await rename(unfinished(key), pathOf(key));
      await flush(folder);
    } catch (error) {
      await rm(unfinished(key), { force: true });
      throw error;
    }
  }

  return {
    place: folder,
    put,
    putFile: (key, path) => put(key, createReadStream(path)),
    async *read(key) {
      try {
        yield* createReadStream(pathOf(key));
      } catch (error) {
        throw systemCode(error) === "ENOENT" ? notFound(messages.content_gone()) : error;
      }
    },
    async delete(key) {
      await rm(unfinished(key), { force: true });
      await rm(pathOf(key), { force: true });
    },
    async *keys() {
      if (existsSync(folder)) yield* (await readdir(folder)).filter((name) => BLOB_KEY.test(name));
    },
    ping: async () => {},
  };
}
