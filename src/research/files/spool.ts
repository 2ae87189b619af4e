import { createHash, randomBytes } from "node:crypto";
import { mkdir, open, rm } from "node:fs/promises";
import { join } from "node:path";
import { MIB } from "../../core/limits.ts";
import { type Failure, invalidInput } from "../../core/problem.ts";
import { cutText } from "../../core/text.ts";
import { messages } from "./messages.ts";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** An upload on the local disk. The host has counted and hashed its bytes, and has not looked at them. */
export interface Spooled {
  id: string;
  size: number;
  sha256: string;
}

/** Where uploads wait for the parser. The bytes are not needed after it, and so are not kept. */
export interface Spool {
  maxBytes: number;
  /** Streams to disk, and leaves nothing if the stream fails or is too long. */
  receive(bytes: Bytes): Promise<Spooled>;
  pathOf(id: string): string;
  remove(id: string): Promise<void>;
}

const MAX_NAME_CHARS = 255;

export function createSpool(folder: string, maxBytes: number): Spool {
  const pathOf = (id: string): string => join(folder, id);
  const remove = (id: string): Promise<void> => rm(pathOf(id), { force: true });

  async function receive(bytes: Bytes): Promise<Spooled> {
    const id = newFileId();
    const hash = createHash("sha256");
    let size = 0;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const file = await open(pathOf(id), "wx", 0o600);
    try {
      for await (const piece of bytes) {
        size += piece.length;
        if (size > maxBytes) throw tooLarge(maxBytes);
        hash.update(piece);
        await file.appendFile(piece);
      }
      return { id, size, sha256: hash.digest("hex") };
    } catch (error) {
      await remove(id);
      throw error;
    } finally {
      await file.close();
    }
  }

  return { maxBytes, receive, pathOf, remove };
}

export function newFileId(): string {
  return `file_${randomBytes(10).toString("hex")}`;
}

export function tooLarge(maxBytes: number): Failure {
  return invalidInput(messages.too_large({ limit_mb: maxBytes / MIB }), "too_large");
}

/** The last part of a path, as a label: it never names anything on our disk. Direction marks stay, to be warned of. */
export function fileName(given: string): string {
  const name = given.slice(Math.max(given.lastIndexOf("/"), given.lastIndexOf("\\")) + 1);
  const clean = name.replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd").trim() || "unnamed";
  // The end is kept, because the extension is there.
  return clean.length <= MAX_NAME_CHARS ? clean : `${cutText(clean, 200)}…${[...clean].slice(-25).join("")}`;
}
