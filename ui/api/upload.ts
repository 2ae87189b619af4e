import type { FileReport } from "../../src/research/files/schema.ts";
import { failureFrom, unreachable } from "./http.ts";

interface UploadOptions {
  password?: string;
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/** Resolves once the file is stored, usually before it is parsed. Not by `fetch`, which reports no progress. */
export function upload(file: File, { password, signal, onProgress }: UploadOptions): Promise<FileReport> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/v1/files");
    request.setRequestHeader("content-type", "application/octet-stream");
    request.setRequestHeader("x-file-name", encodeURIComponent(file.name));
    if (password) request.setRequestHeader("x-file-password", encodeURIComponent(password));
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1);
    request.onload = () => {
      if (request.status < 300) resolve(JSON.parse(request.responseText));
      else reject(failureFrom(request.status, request.responseText));
    };
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
