import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/**
 * The text of a format that is always Unicode, such as a lockfile, JSON or TOML, with "\n" line ends. It is UTF-8 unless
 * a byte order mark says UTF-16, which PowerShell's `>` writes.
 */
export function decodeUnicode(bytes: Uint8Array): string {
  return withPlainLines(legacyHookDecode(bytes));
}

/** A second mark is left where a file that had one was saved again with one. */
export function withPlainLines(text: string): string {
  return text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
}
