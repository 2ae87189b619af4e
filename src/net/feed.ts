import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { MIB } from "../core/limits.ts";
import { decodeUnicode } from "../core/unicode-text.ts";
import { type DownloadOptions, download } from "./download.ts";
import { retrying, statusFailure } from "./retry.ts";
import type { Upstream } from "./upstream.ts";

/** Files under one root, be it a folder or a URL, so that a sync reads both alike. Paths use "/" and are not encoded. */
export interface Feed {
  /** Null for a URL, which cannot be listed. A folder that is not there is empty. */
  list(): Promise<string[] | null>;
  /** A small file. Null if there is none. */
  text(path: string, signal: AbortSignal): Promise<string | null>;
  /** The size in bytes without fetching it: null if there is no such file, undefined if the server does not say. */
  size(path: string, signal: AbortSignal): Promise<number | null | undefined>;
  /** Where the whole file can be read on this machine: in place, or downloaded to `saveAs`. Null if there is none. */
  file(path: string, options: DownloadOptions): Promise<string | null>;
}

const MAX_TEXT_BYTES = 64 * MIB;

export function folderFeed(folder: string): Feed {
  const located = (path: string): string | null => (existsSync(join(folder, path)) ? join(folder, path) : null);
  return {
    list: async () => (existsSync(folder) ? readdir(folder) : []),
    async text(path) {
      const file = located(path);
      return file && decodeUnicode(await readFile(file));
    },
    async size(path) {
      const file = located(path);
      return file === null ? null : (await stat(file)).size;
    },
    file: async (path) => located(path),
  };
}

export function urlFeed(site: Upstream, retryWaitsMs: readonly number[]): Feed {
  const encoded = (path: string): string => `/${path.split("/").map(encodeURIComponent).join("/")}`;
  return {
    list: async () => null,
    text: (path, signal) =>
      retrying(retryWaitsMs, signal, async () => {
        const reply = await site.request(encoded(path), { signal, followRedirects: true });
        if (reply.ok) return decodeUnicode(await reply.bytes(MAX_TEXT_BYTES));
        const failure = statusFailure(site.url + encoded(path), reply);
        if (reply.status === 404) return null;
        throw failure;
      }),
    async size(path, signal) {
      const reply = await site.request(encoded(path), { method: "HEAD", signal, followRedirects: true });
      reply.discard();
      if (reply.status === 404) return null;
      return (reply.ok && Number(reply.header("content-length"))) || undefined;
    },
    file: (path, options) => retrying(retryWaitsMs, options.signal, () => download(site, encoded(path), options)),
  };
}
