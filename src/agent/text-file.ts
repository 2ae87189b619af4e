import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { windows1252fromString, windows1252toString } from "@exodus/bytes/single-byte.js";
import { MIB } from "../core/limits.ts";
import { verbatim } from "../core/message.ts";
import { Failure, invalidInput, messageOf, notFound, systemCode, toProblem, unavailable } from "../core/problem.ts";
import { messages } from "./messages.ts";
import type { Place } from "./workspace.ts";

const MAX_FILE_BYTES = 64 * MIB;
const BOM = "\ufeff";

/**
 * Each is lossless, so the bytes outside an edit are written back as they were. UTF-16 is Buffer's, because a WHATWG
 * decoder replaces half of a surrogate pair.
 */
const CODECS = {
  "utf-8": { decode: (bytes) => bytes.toString(), encode: (text) => Buffer.from(text) },
  "utf-16le": { decode: (bytes) => bytes.toString("utf16le"), encode: (text) => Buffer.from(text, "utf16le") },
  "utf-16be": {
    decode: (bytes) => Buffer.from(bytes).swap16().toString("utf16le"),
    encode: (text) => Buffer.from(text, "utf16le").swap16(),
  },
  "windows-1252": { decode: windows1252toString, encode: (text) => Buffer.from(windows1252fromString(text)) },
} satisfies Record<string, { decode(bytes: Buffer): string; encode(text: string): Buffer }>;

type Encoding = keyof typeof CODECS;

/** A file's text, line ends untouched, with what it takes to save it the way that it was saved. */
interface TextFile {
  text: string;
  encoding: Encoding;
  hasBom: boolean;
}

/** Undefined if there is no such file. */
export async function readBytes({ path, shown }: Pick<Place, "path" | "shown">): Promise<Buffer | undefined> {
  try {
    // A pipe would block the opening for ever, and a link here was put in after the path was judged.
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    try {
      const stats = await file.stat();
      if (stats.isDirectory()) throw invalidInput(messages.is_folder({ path: shown }));
      if (!stats.isFile()) throw invalidInput(messages.not_ordinary_file({ path: shown }));
      if (stats.size > MAX_FILE_BYTES) {
        throw invalidInput(messages.file_too_large({ path: shown, max_bytes: MAX_FILE_BYTES }));
      }
      return await file.readFile();
    } finally {
      await file.close();
    }
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw fileFailure(error, shown);
  }
}

export function noSuchFile({ shown }: Place): Failure {
  return notFound(messages.no_such_file({ path: shown }));
}

/** What the system refuses is no bug of ours. */
export function fileFailure(error: unknown, shown: string): unknown {
  if (error instanceof Failure || systemCode(error) === undefined || toProblem(error).code !== "internal") return error;
  const cause = verbatim(messageOf(error).replace(/, \w+ '.*$/s, ""));
  return unavailable(messages.file_failed({ path: shown, cause }), { cause: error });
}

/** Undefined for a binary file. */
export function decodeText(bytes: Buffer): TextFile | undefined {
  const encoding = encodingOf(bytes);
  const text = CODECS[encoding].decode(bytes);
  if (text.includes("\0")) return undefined;
  const hasBom = text.startsWith(BOM);
  return { text: hasBom ? text.slice(1) : text, encoding, hasBom };
}

export function encodeText({ text, encoding, hasBom }: TextFile): Buffer {
  if (encoding === "windows-1252") requireWindows1252(text);
  return CODECS[encoding].encode(hasBom ? BOM + text : text);
}

function encodingOf(bytes: Buffer): Encoding {
  const [first, second] = bytes;
  if (bytes.length % 2 === 0) {
    if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
    if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  }
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** The encoder's own error does not say which character it lacks. */
function requireWindows1252(text: string): void {
  const alphabet = windows1252toString(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const character = text.match(/\P{ASCII}/gu)?.find((each) => !alphabet.includes(each));
  if (character) throw invalidInput(messages.not_in_encoding({ character }));
}
