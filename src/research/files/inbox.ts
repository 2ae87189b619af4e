import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname } from "node:path";
import { toProblem } from "../../core/problem.ts";
import { type Blobs, uploadKey } from "../../store/blobs.ts";
import { flush } from "../../store/flush.ts";
import type { Spool } from "./spool.ts";

/** Stored uploads until they are parsed: on the local disk, and where the replica that takes one over can fetch it. */
export interface Inbox {
  receive: Spool["receive"];
  /** Resolves once the bytes would outlast this process, and a power cut. */
  keep(id: string): Promise<void>;
  /** A path on the local disk, or undefined if the bytes are nowhere. */
  fetch(id: string): Promise<string | undefined>;
  remove(id: string): Promise<void>;
}

/** `isShared`: other machines read these blobs. Even where none does, a restore may have put an upload there. */
export function createInbox(spool: Spool, blobs: Blobs, isShared: boolean): Inbox {
  return {
    receive: spool.receive,
    async keep(id) {
      const path = spool.pathOf(id);
      if (isShared) await blobs.putFile(uploadKey(id), path);
      // Also where S3 has the bytes, because `fetch` prefers this copy, which a power cut could leave short.
      await flush(path);
      await flush(dirname(path));
    },
    async fetch(id) {
      const path = spool.pathOf(id);
      if (existsSync(path)) return path;
      try {
        const copy = await spool.receive(blobs.read(uploadKey(id)));
        await flush(spool.pathOf(copy.id));
        await rename(spool.pathOf(copy.id), path);
        return path;
      } catch (error) {
        if (toProblem(error).code === "not_found") return undefined;
        throw error;
      }
    },
    async remove(id) {
      await spool.remove(id);
      await blobs.delete(uploadKey(id));
    },
  };
}
