import { createWriteStream } from "node:fs";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { MIB } from "../core/limits.ts";
import { unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { statusFailure } from "./retry.ts";
import type { Upstream } from "./upstream.ts";

export interface DownloadOptions {
  saveAs: string;
  signal: AbortSignal;
  onProgress?(bytes: number, total: number | null): void;
}

/** Several times the largest feed file known, so that an endless reply ends before the disk does. */
const MAX_DOWNLOAD_BYTES = 4096 * MIB;

/**
 * Saves one file and returns its path, or null on a 404. It appears under its name only when whole; what a broken or
 * killed download left is carried on from, provided that the server still has the same file.
 */
export async function download(site: Upstream, path: string, options: DownloadOptions): Promise<string | null> {
  const { saveAs, signal, onProgress } = options;
  const partFile = `${saveAs}.part`;
  const validatorFile = `${saveAs}.part-of`;
  const validator = await readFile(validatorFile, "utf8").catch(() => "");
  const held = validator ? ((await stat(partFile).catch(() => null))?.size ?? 0) : 0;

  const headers = held > 0 ? { range: `bytes=${held}-`, "if-range": validator } : {};
  const reply = await site.request(path, { signal, headers, followRedirects: true });
  const isResumed = reply.status === 206 && reply.header("content-range")?.startsWith(`bytes ${held}-`) === true;
  if (held > 0 && !isResumed && (reply.status === 206 || reply.status === 416)) {
    reply.discard();
    await rm(validatorFile);
    return download(site, path, options);
  }
  if (reply.status !== 200 && !isResumed) {
    const failure = statusFailure(site.url + path, reply);
    if (reply.status === 404) return null;
    throw failure;
  }

  // Ranges and lengths count the bytes on the wire, which are not those saved when the server compresses.
  const isVerbatim = reply.header("content-encoding") === undefined;
  let size = isResumed ? held : 0;
  const length = isVerbatim ? Number(reply.header("content-length")) : Number.NaN;
  const total = Number.isNaN(length) ? null : size + length;
  await mkdir(dirname(saveAs), { recursive: true });
  if (!isResumed) {
    await rm(partFile, { force: true });
    await writeFile(validatorFile, (isVerbatim && (reply.header("etag") ?? reply.header("last-modified"))) || "");
  }
  await pipeline(
    async function* () {
      for await (const chunk of reply.chunks(MAX_DOWNLOAD_BYTES)) {
        size += chunk.length;
        onProgress?.(size, total);
        yield chunk;
      }
    },
    createWriteStream(partFile, { flags: "a" }),
  );
  if (total !== null && size !== total)
    throw unavailable(messages.download_cut_short({ url: site.url + path }), { rule: "unreachable" });
  await rename(partFile, saveAs);
  await rm(validatorFile, { force: true });
  return saveAs;
}
