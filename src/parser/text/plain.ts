import { isUtf8 } from "node:buffer";
import type { Subject } from "../subject.ts";
import { decodeMixed, decodeWide, type WideEncoding, wideEncodingOf } from "./encoding.ts";

/** Text, logs and source, in whichever encoding they were saved. */
export async function read(bytes: Buffer, file: Subject): Promise<void> {
  const wide = wideEncodingOf(bytes);
  // The most that a character can take: a line end of two code units.
  const bytesPerChar = wide?.startsWith("utf-32") ? 8 : 4;
  // A few characters more than fit, so that the store sees the text run over.
  const wanted = bytes.subarray(0, (file.report.texts.room("verbatim") + 4) * bytesPerChar);
  const { text, encoding } = await decode(wanted, wide);
  file.storeText(text.replace(/^\ufeff+/, ""), "verbatim");
  if (!file.textIsCut || file.record.parent === null) file.addFacts({ encoding });
}

async function decode(bytes: Buffer, wide: WideEncoding | null): Promise<{ text: string; encoding: string }> {
  const mixed = decodeMixed(bytes);
  if (mixed !== null) return { text: mixed, encoding: "utf-16le, with single-byte lines" };
  if (wide) return { text: decodeWide(bytes, wide), encoding: wide };
  const text = bytes.toString("utf8");
  if (isUtf8(bytes) || isDamagedUtf8(text)) return { text, encoding: "utf-8" };
  const { decodeLegacyText } = await import("./code-pages.ts");
  return decodeLegacyText(bytes);
}

/** A log cut inside a character, or with one foreign line, is still UTF-8. Other encodings seldom form its sequences. */
function isDamagedUtf8(text: string): boolean {
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === 0xfffd) balance--;
    else if (unit > 0x7f) balance++;
  }
  return balance > 0;
}
