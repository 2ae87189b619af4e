import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { MIB } from "../core/limits.ts";
import { Failure, invalidInput, messageOf, notFound, systemCode, toProblem, unavailable } from "../core/problem.ts";
import { decodeWindows1252 } from "../core/saved-text.ts";
import { formatBytes } from "../core/text.ts";
import type { Place } from "./workspace.ts";

const MAX_FILE_BYTES = 64 * MIB;
const BOM = "\ufeff";

type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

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
      if (stats.isDirectory()) throw invalidInput(`${shown} is a folder. List it with glob.`);
      if (!stats.isFile()) throw invalidInput(`${shown} is not an ordinary file.`);
      if (stats.size > MAX_FILE_BYTES) {
        throw invalidInput(`${shown} is over the limit of ${formatBytes(MAX_FILE_BYTES)}. Use a command on it.`);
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
  return notFound(`There is no file or folder ${shown}. Look for it with glob.`);
}

/** What the system refuses is no bug of ours. */
export function fileFailure(error: unknown, shown: string): unknown {
  if (error instanceof Failure || systemCode(error) === undefined || toProblem(error).code !== "internal") return error;
  return unavailable(`${shown}: ${messageOf(error).replace(/, \w+ '.*$/s, "")}.`, { cause: error });
}

/** Undefined for a binary file. */
export function decodeText(bytes: Buffer): TextFile | undefined {
  const { encoding, text } = decode(bytes);
  if (text.includes("\0")) return undefined;
  const hasBom = text.startsWith(BOM);
  return { text: hasBom ? text.slice(1) : text, encoding, hasBom };
}

export function encodeText({ text, encoding, hasBom }: TextFile): Buffer {
  const whole = hasBom ? BOM + text : text;
  switch (encoding) {
    case "utf-8":
      return Buffer.from(whole);
    case "utf-16le":
      return Buffer.from(whole, "utf16le");
    case "utf-16be":
      return Buffer.from(whole, "utf16le").swap16();
    case "windows-1252":
      return encodeWindows1252(whole);
  }
}

/** Every branch is lossless, so the bytes outside an edit are written back as they were. */
function decode(bytes: Buffer): { encoding: Encoding; text: string } {
  const [first, second] = bytes;
  if (bytes.length % 2 === 0) {
    if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
      return { encoding: "utf-16le", text: bytes.toString("utf16le") };
    }
    if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
      return { encoding: "utf-16be", text: Buffer.from(bytes).swap16().toString("utf16le") };
    }
  }
  try {
    return { encoding: "utf-8", text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return { encoding: "windows-1252", text: decodeWindows1252(bytes) };
  }
}

function encodeWindows1252(text: string): Buffer {
  const alphabet = decodeWindows1252(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const latin1 = text.replace(/\P{ASCII}/gu, (character) => {
    const byte = alphabet.indexOf(character);
    if (byte < 0) throw invalidInput(`The file is not in Unicode, and its encoding has no "${character}".`);
    return String.fromCharCode(byte);
  });
  return Buffer.from(latin1, "latin1");
}
