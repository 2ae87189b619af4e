import { useRef, useState } from "react";
import type { Problem } from "../../src/core/problem.ts";
import type { FileReport } from "../../src/research/files/schema.ts";
import { cache, refresh } from "../api/cache.ts";
import { json, path, problemOf, request } from "../api/http.ts";
import { upload } from "../api/upload.ts";

export const FILES_PATH = "/v1/files";

export interface Upload {
  key: number;
  name: string;
  /** From 0 to 1. */
  progress: number;
  /** Once the server has it. */
  file?: FileReport;
  problem?: Problem;
  cancel(): void;
}

interface Uploads {
  uploads: Upload[];
  add(files: File[], password?: string): void;
  /** Takes it off the list and off the server. */
  discard(upload: Upload): void;
  /** Takes them off the list alone. */
  release(uploads: Upload[]): void;
}

export function useUploads(): Uploads {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const started = useRef(0);

  async function start(picked: File, password: string | undefined): Promise<void> {
    const key = started.current++;
    const cancelling = new AbortController();
    const { signal } = cancelling;
    const update = (change: Partial<Upload>): void =>
      setUploads((all) => all.map((one) => (one.key === key ? { ...one, ...change } : one)));
    setUploads((all) => [...all, { key, name: picked.name, progress: 0, cancel: () => cancelling.abort() }]);
    try {
      const stored = await upload(picked, { password, signal, onProgress: (progress) => update({ progress }) });
      update({ file: stored });
      const file = await json<FileReport>(reportPath(stored.id), { signal });
      cache.setQueryData([reportPath(file.id)], file);
      update({ file });
      void refresh(FILES_PATH);
    } catch (error) {
      if (!signal.aborted) update({ problem: problemOf(error) });
    }
  }

  function release(gone: Upload[]): void {
    setUploads((all) => all.filter(({ key }) => !gone.some((one) => one.key === key)));
  }

  return {
    uploads,
    add(files, password) {
      for (const file of files) void start(file, password);
    },
    discard(unwanted) {
      unwanted.cancel();
      release([unwanted]);
      // Should this fail, the upload is still listed under Files, and expires by itself.
      if (unwanted.file) deleteFile(unwanted.file.id).catch(() => {});
    },
    release,
  };
}

/** Answers once the file is ready or rejected. */
export function reportPath(id: string): string {
  return path`/v1/files/${id}?wait=1`;
}

export async function deleteFile(id: string): Promise<void> {
  await request(path`/v1/files/${id}`, { method: "DELETE" });
  await refresh(FILES_PATH);
}
