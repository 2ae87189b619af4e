import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { detect } from "jschardet";
import { withPlainLines } from "./unicode-text.ts";

/** The encodings that editors, shells and spreadsheets write: the detector's name for each, and the standard one. */
const LABELS: Record<string, string> = {
  // The detector reads only the start of a long text, and what begins as ASCII may go on as UTF-8.
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  "Windows-1252": "windows-1252",
};

/**
 * The text of a list or a note that a person saved, with "\n" line ends. Nothing states its encoding: Excel saves CSV in
 * a legacy code page. The detector takes a tenth of a second to load, so a format that is Unicode uses `decodeUnicode`.
 */
export function decodeSavedText(bytes: Uint8Array): string {
  return withPlainLines(legacyHookDecode(bytes, likelyEncoding(bytes)));
}

export function likelyEncoding(bytes: Uint8Array): string {
  return LABELS[detect(bytes, { detectEncodings: Object.keys(LABELS) }).encoding ?? ""] ?? "utf-8";
}
