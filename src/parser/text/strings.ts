import type { Subject } from "../subject.ts";

const MIN_STRING_CHARS = 6;

/** Stores the printable runs of a binary file, one a line: those in ASCII, then those in UTF-16 as Windows has them. */
export function addStrings(bytes: Buffer, file: Subject): void {
  addRuns(bytes, file, 1, "strings");
  addRuns(bytes, file, 2, "UTF-16 strings");
}

function addRuns(bytes: Buffer, file: Subject, width: 1 | 2, section: string): void {
  const room = file.report.texts.room("strings");
  const lines = Buffer.allocUnsafe(Math.min(room, bytes.length) + MIN_STRING_CHARS + 2);
  let length = 0;
  let lineStart = 0;
  // Reads one place past the end, which closes the last run.
  for (let at = 0; at <= bytes.length && length <= room + MIN_STRING_CHARS; ) {
    const byte = at < bytes.length ? (bytes[at] as number) : 0;
    if (((byte >= 0x20 && byte < 0x7f) || byte === 0x09) && (width === 1 || bytes[at + 1] === 0)) {
      lines[length++] = byte;
      at += width;
      continue;
    }
    if (length - lineStart >= MIN_STRING_CHARS) lines[length++] = 0x0a;
    else length = lineStart;
    lineStart = length;
    at++;
  }
  file.storeText(lines.toString("latin1", 0, length), "strings", section);
}
