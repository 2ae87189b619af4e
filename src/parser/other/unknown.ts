import { fileTypeFromBuffer } from "file-type";
import type { Subject } from "../subject.ts";
import { addStrings } from "../text/strings.ts";

/** What file-type needs to see. */
const SAMPLE_BYTES = 4100;

/** A format without a reader gives its printable strings. */
export function read(bytes: Buffer, file: Subject): void {
  addStrings(bytes, file);
  const { type } = file.record;
  const why = type === "data" ? "its format is not known" : `there is no reader for its format (${type})`;
  file.skipPart(`${why}, so only its hashes, entropy and printable strings were taken`);
}

/** The usual extension of a format that has no reader here, or "data". */
export async function nameOfFormat(bytes: Buffer): Promise<string> {
  const known = await fileTypeFromBuffer(bytes.subarray(0, SAMPLE_BYTES)).catch(() => undefined);
  return known?.ext ?? "data";
}
