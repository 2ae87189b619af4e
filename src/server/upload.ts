import type { IncomingMessage } from "node:http";
import { PassThrough, type Readable } from "node:stream";
import { Busboy, type BusboyInstance } from "@fastify/busboy";
import { MIB } from "../core/limits.ts";
import { Failure, invalidInput } from "../core/problem.ts";
import { decodeSavedText } from "../core/saved-text.ts";
import type { Upload } from "../research/files/files.ts";
import { tooLarge } from "../research/files/spool.ts";
import { messages } from "./messages.ts";

const MAX_PASSWORD_BYTES = 1024;
/** For a form's boundaries and its other fields. */
const FORM_OVERHEAD_BYTES = MIB;

/** The file in a request, as a stream: it is never held whole in memory. */
export async function uploadOf(request: IncomingMessage, maxBytes: number): Promise<Upload> {
  const contentType = request.headers["content-type"] ?? "";
  const isForm = /^multipart\/form-data\b/i.test(contentType);
  const maxBodyBytes = maxBytes + (isForm ? FORM_OVERHEAD_BYTES : 0);
  if (Number(request.headers["content-length"]) > maxBodyBytes) throw tooLarge(maxBytes);
  const password = headerText(request, "x-file-password");
  if (isForm) return formUpload(request, contentType, { maxBytes, maxBodyBytes, password });

  const name = headerText(request, "x-file-name");
  if (!name) throw invalidInput(messages.upload_missing());
  return { name: percentDecoded(name), bytes: bytesOf(request), password: () => password && percentDecoded(password) };
}

function formUpload(
  request: IncomingMessage,
  contentType: string,
  { maxBytes, maxBodyBytes, password }: { maxBytes: number; maxBodyBytes: number; password: string | undefined },
): Promise<Upload> {
  const form = formParser(contentType);
  // Ours to end or to fail: the parser's own stream neither ends nor fails when the connection is lost.
  const content = new PassThrough().on("error", () => {});
  let formPassword = password && percentDecoded(password);
  let hasFile = false;
  let received = 0;

  return new Promise((resolve, reject) => {
    const fail = (error: Failure): void => {
      request.unpipe(form);
      content.destroy(error);
      reject(error);
    };
    const failAsBroken = (): void => fail(invalidInput(messages.form_broken()));
    form.on("file", (field, stream, name) => {
      stream.on("error", failAsBroken);
      if (field !== "file") return void stream.resume();
      if (hasFile) return fail(invalidInput(messages.several_uploads()));
      hasFile = true;
      // The content ends with the form, so that all its fields are known by then and a broken one stores nothing.
      stream.pipe(content, { end: false });
      resolve({ name: name || "unnamed", bytes: bytesOf(content), password: () => formPassword });
    });
    form.on("field", (field, value) => {
      if (field === "password") formPassword = value || undefined;
    });
    form.on("finish", () => (hasFile ? content.end() : fail(invalidInput(messages.upload_missing()))));
    form.on("error", failAsBroken);
    request.on("close", () => request.complete || failAsBroken());
    request.pipe(form);
    request.on("data", (piece: Buffer) => {
      received += piece.length;
      if (received > maxBodyBytes) fail(tooLarge(maxBytes));
    });
  });
}

function formParser(contentType: string): BusboyInstance {
  try {
    const limits = { fieldSize: MAX_PASSWORD_BYTES };
    return new Busboy({ headers: { "content-type": contentType }, limits });
  } catch {
    throw invalidInput(messages.form_without_boundary());
  }
}

async function* bytesOf(stream: Readable): AsyncIterable<Uint8Array> {
  try {
    // Destroying a request would take the socket with it, and the client would never see a refusal.
    yield* stream.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw error instanceof Failure ? error : invalidInput(messages.upload_cut_short());
  }
}

/** Node reads a header as Latin-1, but curl sends what was typed, which is UTF-8. */
function headerText(request: IncomingMessage, name: string): string | undefined {
  const value = request.headers[name];
  return typeof value === "string" ? decodeSavedText(Buffer.from(value, "latin1")) : undefined;
}

/** A browser can send other characters than ASCII only in this form. */
function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
